"""What the tests of the real executables share."""

from .connection import Connection, RpcError, fails
from .days import Calendar
from .installation import Mempane
from .waiting import in_days, instant, wait_until

__all__ = ["Calendar", "Connection", "Mempane", "RpcError", "fails", "in_days", "instant", "wait_until"]
