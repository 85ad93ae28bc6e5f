import type { ErrorKey } from "../../api/errors";
import { ERRORS } from "../../api/protocol";

/** The service's own, except where that speaks to a program. The window only names what it has seen exist. */
export const ENGLISH: Record<ErrorKey, string> = {
  ...ERRORS,
  cancelled: "Cancelled. Nothing was changed.",
  client_lacks_hooks: "{client} gets memories only when it thinks of asking for them.",
  client_not_connected: "{client} is not connected.",
  file_has_flags:
    "{path} has lines that Mempane cannot store, such as secrets: {count}. They reach the model. Remove them under Files.",
  file_not_prose: "{path} is no Markdown or text file, and has none in it. Other formats can be imported.",
  folder_taken: "That folder already belongs to the project {project}. Merging makes one of the two.",
  no_such_agent: "That agent no longer exists.",
  no_such_audit_entry: "That entry no longer exists.",
  no_such_backup: "That backup no longer exists.",
  no_such_category: "That category no longer exists.",
  no_such_check: "That check no longer exists.",
  no_such_import: "That import no longer exists.",
  no_such_memory: "That memory no longer exists.",
  no_such_person: "That person no longer exists.",
  no_such_project: "That project no longer exists.",
  no_such_request: "That request no longer exists.",
  no_such_revision: "That version no longer exists.",
  no_such_session: "That session no longer exists.",
  no_such_trace: "Something that you ticked is no longer among what is about this person.",
  passphrase_wrong: "That is not the passphrase.",
};
