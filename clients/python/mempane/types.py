"""The shapes of parameters and replies. Replies are plain dictionaries, and may gain fields."""

from ._protocol import *  # noqa: F403
