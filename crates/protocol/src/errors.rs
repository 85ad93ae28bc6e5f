//! Every error, by its code and its key. The window has a wording for each key in each of its languages.
//! A message never repeats a value that the caller sent: it could be a secret.

errors! {
    Invalid {
        access_cannot_change() = "`access` cannot change between an agent and an auditor. Make a new token.";
        agent_name_ambiguous() = "That name fits several agents. Give one's id.";
        agent_revoked() = "That agent is revoked, so it gets nothing.";
        audit_retention_out_of_range(least, most) = "`audit_retention_days` must be from {least} to {most}.";
        auditor_takes_no_limits() =
            "An auditor reads everything in its `projects`: it takes no folder, categories or purposes.";
        cannot_copy(path, reason) = "Cannot copy {path}: {reason}.";
        cannot_read(path, reason) = "Cannot read {path}: {reason}.";
        categories_need_names() = "Each of `categories` needs a `name`.";
        category_misspelt(category) =
            "One of `categories` is not there, and is one letter off {category}. Correct it, or add it to the \
            project first.";
        category_needs_name() = "A category needs a name.";
        checkpoint_not_base64(index) = "`items[{index}].data` must be base64.";
        command_line(message) = "{message}";
        configuration_unreadable(path, reason) =
            "{path} cannot be changed safely: {reason}. It was left as it is.";
        cursor_unknown() = "`cursor` must be one that a reply gave.";
        cwd_not_a_folder() = "`cwd` is not a folder.";
        date_ambiguous(field, date) =
            "`{field}` is ambiguous: {date} could be day/month or month/day. Write it as 2031-12-31, or choose \
            the order (--date-order dmy or mdy).";
        date_order_unknown(field) =
            "`{field}` could be day/month or month/day. Write it as 2031-12-31, or choose the order \
            (--date-order dmy or mdy).";
        date_unknown(field) = "`{field}` is not a date. Write it as 2031-12-31.";
        decision_not_possible(item, decision) =
            "An item of type `{item}` cannot be decided with `{decision}`.";
        erasure_needs_selection() =
            "Give `ids`, or a `filter` that is not empty. `project.reset` erases a whole project.";
        expected_one_of(words) = "expected one of: {words}";
        export_has_no_version() = "The export names no format version.";
        export_people_unreadable() =
            "The export's list of people cannot be read, so nobody's restriction would hold.";
        export_too_new(version) =
            "This export is from a newer version of Mempane; this one reads format version {version}.";
        decided_in_review() = "A suspicious memory is decided under Review, where its reasons are shown.";
        fulfilled_with_undecided(count) =
            "Possible matches that nobody has ruled on: {count}. Rule on them first, or close the request as partly fulfilled.";
        field_malformed(field, expected) = "`{field}` must be {expected}.";
        field_required(field) = "`{field}` is required.";
        field_unknown(field) = "`{field}` is not a known field.";
        field_unknown_among(field, expected) = "`{field}` is not a known field; expected {expected}.";
        file_not_text() = "It is not a text file in UTF-8. From a spreadsheet, save it as CSV UTF-8.";
        file_not_utf8(line) = "Line {line} is not in UTF-8. Save the file as UTF-8; in Excel, choose CSV UTF-8.";
        file_unreadable(reason) = "It cannot be read: {reason}.";
        forget_takes_no_text() = "A request to forget takes no `text`. Reject it, and correct the memory.";
        forgetting_days(index) = "`forgetting[{index}].days` must be from 1 to 36500.";
        gate_rule(rule, wording) = "{wording}";
        hello_twice() = "`hello` comes once. Open a new connection to be someone else.";
        id_malformed() = "`id` must be a string or a number.";
        ids_or_filter() = "Give either `ids`, or a `filter` or `query`.";
        in_lifetimes(; cause) = "In `lifetimes`, {cause}";
        json_broken() = "The JSON is broken here, so nothing in this file could be read.";
        json_malformed(reason) = "Malformed JSON: {reason}.";
        json_partly_broken() = "The JSON is broken here. The records that are whole were read.";
        jsonrpc_version() = "`jsonrpc` must be \"2.0\".";
        key_has_one_value() = "A key has one value in force. Keep one of the two, or give one another key.";
        keystore_variable() = "MEMPANE_KEYSTORE must be `keyring` or `file`.";
        label_refused(field; cause) = "`{field}` cannot be stored. {cause}";
        lifetime_out_of_range(most) = "Each of `lifetimes` must be from 1 to {most} days.";
        line_not_an_object() = "Send one JSON object a line.";
        lock_needs_passphrase() =
            "Only a store with a passphrase can be locked. `mempane key move passphrase` sets one.";
        memories_need_one_item() = "`memories` goes with one item.";
        edit_waits() = "A change to this memory already waits for review.";
        replaces_itself() = "A memory cannot replace itself.";
        summary_of_nothing() = "A summary must name the memories that it stands for.";
        managed_file_missing(path) = "{path} is gone, so nothing was changed. Put it back, or release it.";
        managed_file_read_only(path) = "{path} is read-only, so nothing was changed. Make it writable, or release it.";
        managed_file_not_text(path) = "{path} is not text in UTF-8 or UTF-16, so Mempane leaves it alone. Save it as UTF-8.";
        managed_file_too_large(path) = "{path} is larger than 1 MiB, so Mempane leaves it alone.";
        managed_file_is_link(path) = "{path} has become a link, so Mempane leaves it alone. Manage the file that it leads to.";
        managed_file_unreadable(path) = "{path} cannot be read or written just now.";
        managed_file_busy(path) = "Another program keeps changing {path}. Mempane tries again once it is quiet.";
        managed_file_behind(reason) = "Mempane has the change, but its file does not have it yet. {reason}";
        managed_text_unfit(path) = "This text does not fit its place in {path}. In a table, keep the names of the columns, and in a topic file keep it short.";
        released_without_lines(reason) = "It is released, but its paused lines could not be put back, and stay in Mempane. {reason}";
        file_not_managed() = "No managed file is there.";
        file_not_prose(path) = "{path} is no Markdown or text file, and has none in it. `mempane import` copies from other formats.";
        path_or_client() = "Give either `path` or `client`.";
        no_such_flag() = "No such flagged line. Its file may have changed.";
        cannot_be_previewed() = "Only a command can be previewed. An erasure has its own dry run.";
        share_needs_rule() = "Only a rule that is in force can be shared.";
        share_needs_folder() = "Its project has no folder, so there is no repository to share it with.";
        link_leads_out(path) = "{path} leads out of its repository, so Mempane leaves it alone.";
        switch_failed(reason) = "That is done in Mempane, but a client's own memory could not be switched. {reason}";
        no_such_transcript(path) = "{path} is no transcript of a connected client.";
        transcript_open(path) = "The session of {path} may still be running. Close it first.";
        file_reaches_despite_pause(path) = "Memory is paused, but the client loads {path} itself. Pause its lines to take them out.";
        file_past_limit(path, line) = "The client loads {path} only up to line {line}.";
        file_rebuilt(path) =
            "The client writes {path} anew from a database, which Mempane cannot change. Your decisions are applied again each time, unless it has reworded the line.";
        file_has_flags(path, count) = "{path} has lines that Mempane cannot store, such as secrets: {count}. They reach the model. See `mempane files list`.";
        file_has_held(path, count) = "{path} has lines that wait for your review: {count}. They reach the model until you reject them.";
        skipped_transcript() = "It is a transcript, which is not imported as memories.";
        skipped_link() = "It is a link, which is not followed. Name it by itself to read it.";
        skipped_format() = "Mempane does not read this kind of file.";
        skipped_column(number) = "Column {number} is no field of a memory, and is left out.";
        skipped_deleted() = "It is marked as deleted.";
        skipped_comment() = "It is a comment or markup.";
        workbook_too_large() = "The workbook has more than 64 MiB of cells. Save it as CSV UTF-8.";
        memory_repeats_another() = "Another memory already says this. Reject this one.";
        memory_replaced() = "The memory has been replaced since. Reject this one.";
        merge_with_self() = "`from` and `into` are the same person.";
        method_not_a_string() = "`method` must be a string.";
        method_unknown(method) = "Unknown `method`: {method}.";
        model_or_folder() = "Give either `model`, or an absolute path as `folder`.";
        name_empty() = "`name` is empty.";
        no_store(path) = "There is no store in {path}.";
        no_text_column() =
            "It has no header row. Add one that names its columns; head a single column Text.";
        not_a_receipt() = "It is not a Mempane receipt.";
        not_a_file(path) = "{path} is not a file.";
        not_a_request() = "It is not a request from a privacy officer.";
        not_report_or_answer() = "It is neither a status report nor an answer.";
        not_evidence() = "It is not a signed log, a status report or a receipt.";
        not_a_status_report() = "The file to compare with is not a status report of the same computer.";
        signed_file_cut_off() = "It is cut off: its signature is missing. Get the file again.";
        signed_file_altered() = "It was changed after it was signed.";
        signed_file_too_new() = "It is from a newer version of Mempane.";
        policy_line(path, line, reason) = "The firm's policy {path} cannot be read at line {line}: {reason}.";
        policy_stops_writes(path) =
            "The firm's policy {path} cannot be read, so nothing new is stored until an administrator mends it.";
        policy_stops_writes_at(path, line) =
            "The firm's policy {path} cannot be read at line {line}, so nothing new is stored until an administrator \
            mends it.";
        purpose_not_in_policy(purposes) = "The firm's policy allows these purposes: {purposes}.";
        request_without_office() =
            "This computer has no policy with an officer's key, so it cannot tell who the request is from.";
        request_from_other_key() = "It is not signed with the officer's key that the firm's policy names.";
        request_expired(day) = "This request ended on {day}. Ask the officer for a new one.";
        request_may_be_namesakes(person, known) = "{person} has this name, and is on record with {known}, which the request does not give. Say whether it is that person, or a namesake.";
        request_erased_already() = "The erasure is done, and this computer no longer has the name. For what was left, the officer issues a new request.";
        request_needs_person(people) = "It may be about any of these people on record: {people}. Choose one, or none.";
        request_not_for_computers() = "The computers can be asked for access or for erasure.";
        request_needs_name() = "The computers need the person's name or outside id.";
        answer_needs_preview() = "Give `expect`, from `firm.show`, or `decline`.";
        answer_damaged() = "It is cut off, or was changed after it was encrypted.";
        answer_for_other_office() = "It is encrypted to another officer, or its beginning was changed.";
        answer_to_unknown_request() = "It answers a request that was not issued here.";
        answer_too_late() = "Its request has ended, or its person was erased, so it is not kept. Delete the file.";
        answer_with_false_receipt() = "Its receipt is not signed by the computer that answered.";
        computer_retired() = "It is from a computer that is marked as out of use.";
        computer_name_ambiguous() = "That name fits several computers. Give one's fingerprint.";
        keep_days_out_of_range(most) = "`keep_days` must be from 1 to {most}.";
        office_missing() = "This computer has no officer's key yet. `mempane office init` makes one.";
        office_report_of_erasure() = "A request for erasure has a receipt, and no report.";
        office_receipt_of_access() = "A request for access has a report, and no receipt.";
        office_answers_gone() = "Its answers are no longer kept.";
        fulfilled_with_unanswered(count) =
            "Computers that have not answered in full: {count}. Wait for them, or close the request as partly fulfilled.";
        chain_departs(entry) = "Its log departs from an earlier report of that computer, by entry {entry} at the latest.";
        chain_broken() = "It is as it was signed, but its log was changed before that.";
        signed_log_is_whole() = "A signed log is the whole log, so it takes no filter.";
        not_a_share(field) = "`{field}` must be from 0 to 1.";
        not_file_or_folder(path) = "{path} is neither a file nor a folder.";
        office_document() = "It cannot be read: it is an Office document; save it as CSV or text.";
        params_not_an_object() = "`params` must be an object of named parameters.";
        merge_with_itself() = "A project cannot be merged into itself.";
        move_blocked(memory; cause) = "Nothing was moved, because {memory} goes against the other project's rules. {cause}";
        personal_not_mergeable() = "Personal always stays. Move its memories instead.";
        passphrase_and_keystore() = "`passphrase` goes with the keystore `passphrase`, and with no other.";
        passphrase_too_short(least) = "A passphrase needs at least {least} characters.";
        paste_not_watchable() = "Pasted text has no file to keep importing from.";
        path_not_a_folder() = "`path` is not a folder.";
        path_not_absolute(field) = "`{field}` must be an absolute path.";
        path_or_text() = "Give either `path` or `text`.";
        person_ambiguous(ids) = "That name fits several people. Give one's id: {ids}.";
        person_needs_external_id() = "That name fits several people. Give their `external_id`.";
        person_needs_name() = "A person needs a `name` or an `external_id`.";
        person_reference_empty() = "A person needs an id, a name or an `external_id` that is not empty.";
        personal_has_no_folder() = "Personal has no folder.";
        personal_not_deletable() = "Personal cannot be deleted. Reset it to erase its memories.";
        project_ambiguous(ids) = "`project` fits several. Give its id: {ids}.";
        project_keeps_rules(name) = "The project {name} has memories here already, so it keeps its own rules.";
        project_or_new_project() = "Give either `project` or `new_project`.";
        project_required() = "`project` is required, as this connection is not bound to one.";
        protocol_version(version) = "`protocol` must be {version}, the version that this service speaks.";
        query_empty() = "`query` is empty.";
        quote_unclosed() = "A quote in this row is never closed.";
        quotes_unclosed() = "Too many quotes are never closed, so the file is not read from here on.";
        receipt_chain_broken() = "The receipt is unchanged, but the audit chain is broken.";
        receipt_changed() = "It was changed, or another store issued it.";
        receipt_not_logged() =
            "The receipt is unchanged, but the audit chain has no entry for it, as when an older backup has \
            replaced the store.";
        record_has_no_text() = "The record has no `text`, `memory` or `content`.";
        record_needs_reference() = "`source.ref` is required for a `record`: it says where to check.";
        record_not_json(column) = "The record is not valid JSON, at column {column}.";
        record_text_empty(field) = "`{field}` must be a text that is not empty.";
        recovery_key_malformed() = "A recovery key has 64 digits from 0 to 9 and a to f.";
        request_incomplete() = "A new request needs a `type` and a `subject`.";
        request_of_another() = "`request` is another person's.";
        retention_out_of_range(most) = "`retention_days` must be from 1 to {most}.";
        revision_left_out() = "An earlier version holds something that is never stored, and was left out.";
        row_has_extra_cells() =
            "The row has more cells than the header. Put a text with a delimiter in it in quotes.";
        row_has_no_text() = "The row has no text.";
        rules_need_dry_run() = "`rules` goes with `dry_run`. Save rules with `project.update`.";
        session_required() = "`session` is required, as `hello` named none.";
        session_update_empty() = "Give a `step`, `note`, `summary`, `approval` or `resolve`.";
        source_empty() = "`source` is empty.";
        split_of_others() = "Each of `memories` must be about that person.";
        supersedes_inactive() = "`supersedes` must be an active memory of the same project.";
        text_empty() = "`text` is empty.";
        text_needs_approval() = "`text` goes with approving one item.";
        text_needs_one_memory() = "`text` goes with one memory. Name it in `memories`.";
        time_out_of_range() = "`observed_at` and `valid_until` must be within the years 1 to 9998.";
        value_empty() = "`value` is empty.";
    }

    Unauthenticated {
        hello_first() = "Say `hello` first.";
        hello_late() = "No `hello` came in time.";
        no_passphrase() = "This store has no passphrase.";
        passphrase_wrong() = "That is not the store's passphrase.";
        token_required() =
            "`token` is required. The owner makes one in the app or with `mempane agent create`.";
        token_revoked() = "The token was revoked.";
        token_unknown() = "The token is unknown or was revoked.";
    }

    Denied {
        auditor_paused() = "This auditor's token is paused.";
        incognito() = "This connection is incognito, so it changes nothing.";
        label_not_granted(field, allowed) = "This token may write only with a `{field}` among: {allowed}.";
        method_not_open(method, role) = "`{method}` is not open to an {role}.";
        owner_in_agents_shell() =
            "This command is the owner's, and this is an agent's shell. Run it in your own terminal, or use the \
            Mempane window.";
        terminal_declined() = "The command was declined in the Mempane window.";
        owner_only() = "Only the owner may do this.";
        read_only_token() = "This token may read but not write. The owner can change that under Assistants.";
        record_not_granted() =
            "This token may not name a system of record as its source. Use `user` or `external`.";
        window_refuses_agent() =
            "MEMPANE_TOKEN is an agent's token. The window opens for the owner or an auditor.";
    }

    NotFound {
        no_such_terminal_command() = "That command no longer waits.";
        no_such_agent() = "No such agent.";
        no_such_audit_entry() = "No such audit entry.";
        no_such_backup() = "No such backup.";
        no_such_category() = "No such category.";
        no_such_change() = "No such change.";
        no_such_check() = "No such check.";
        no_such_import() = "No such import.";
        no_such_imported_file() = "No such imported file.";
        no_such_job() = "No such job.";
        no_such_memory() = "No such memory.";
        no_such_open_approval() = "No such open approval.";
        no_such_person() = "No such person.";
        no_such_project() = "No such project.";
        no_such_request() = "No such request.";
        no_such_computer() = "No such computer.";
        no_such_revision() = "No such revision.";
        no_such_session() = "No such session.";
        no_such_trace() = "No such id among what is about this person, in `keep` or `include`.";
    }

    Conflict {
        request_answered(day) = "This request was answered on {day}. If that answer got lost, answer it again.";
        receipt_delayed() =
            "The person is erased. The answer waits for its receipt, until another program lets go of the store or a backup.";
        cancelled() = "It was cancelled, and changed nothing.";
        export_outdated() = "A restriction changed while the export ran. Export again.";
        external_id_taken(person) = "The person {person} already has that `external_id`. Merge the two.";
        folder_taken(project) =
            "That folder already belongs to the project {project}. `mempane project merge` makes one of the two.";
        idempotency_key_reused() = "This `idempotency_key` was already used for another write.";
        import_cancelled() = "The import was cancelled.";
        import_undone() = "The import was undone while it ran.";
        preview_outdated() = "What would be erased has changed since the preview. Preview it again.";
        project_name_taken() = "There is already a project with that name.";
        renaming_changes_grant(agent) =
            "That would change what {agent} may read. Give its grant both categories or neither, and try again.";
        renaming_changes_rule() =
            "A forgetting rule deletes from one of the two, and would reach the other. Change that rule, and try \
            again.";
        revision_outdated(revision) =
            "The memory has changed: it is at revision {revision}. Read it again, then correct it.";
        rotation_unfinished() =
            "The last rotation has yet to reach a backup. Free some space, and run `mempane stop`.";
        service_running(path) = "A service is already running for {path}.";
        undo_outdated() = "It has been changed again since, so this cannot be undone.";
    }

    TooLarge {
        file_over_limit(path, limit) = "{path} is over the limit of {limit}.";
        too_many_to_collect(limit) = "The folder has more than {limit} files. Choose one with reports and answers alone.";
        archives_too_deep(limit) = "`import` is over the limit of {limit} archives inside one another.";
        batch_too_large(field, limit) = "`{field}` is over the limit of {limit} in a batch.";
        import_too_large() = "`import` is over the limit of 2 GiB unpacked.";
        in_item(index; cause) = "In `items[{index}]`, {cause}";
        inner_zip_too_large() = "`import` is over the limit of 32 MiB for a zip inside another archive.";
        over_limit(field, limit) = "`{field}` is over the limit of {limit}.";
        record_too_deep() = "The record is over the limit of 64 levels of JSON depth.";
        record_too_large() = "The record is over the limit of 16 MiB or 200,000 values.";
        too_deep(limit) = "`request` is over the limit of {limit} levels of JSON depth.";
        too_many_entries(field, limit) = "`{field}` is over the limit of {limit} entries.";
        too_many_files(limit) = "`import` is over the limit of {limit} files.";
    }

    RateLimited {
        too_many_connections(limit) = "The service has {limit} connections, which is the limit.";
        too_many_pending(limit) = "This agent has {limit} items waiting for review, which is the limit.";
        too_many_writes(limit) = "An agent may write {limit} times a minute. Wait, then try again.";
    }

    Locked {
        kept_key_is_wrong() =
            "The key that is kept for this store is not the one that opened it. Run `mempane key recover`.";
        key_file_damaged(path) =
            "The store's key in the key file {path} is damaged. Nothing was changed. With the recovery key, \
            `mempane key recover` opens the store again.";
        key_file_unreadable(path, reason) =
            "The store's key was kept in the key file {path}, which is unreadable: {reason}. Nothing was changed. \
            With the recovery key, `mempane key recover` opens the store again.";
        key_record_missing(path) =
            "The store's key cannot be found: {path}, which says where it is kept, is missing or damaged. Nothing \
            was changed. With the recovery key, `mempane key recover` opens the store again.";
        keyring_dropped_key() = "The system keyring did not keep the key.";
        keyring_entry_missing(entry) =
            "The store's key was kept in the system keyring, which no longer has the entry {entry}. Nothing was \
            changed. With the recovery key, `mempane key recover` opens the store again.";
        keyring_key_damaged() =
            "The store's key in the system keyring is damaged. Nothing was changed. With the recovery key, \
            `mempane key recover` opens the store again.";
        keyring_locked(reason) =
            "The store's key was kept in the system keyring, which is locked or cannot be reached ({reason}). \
            Nothing was changed. With the recovery key, `mempane key recover` opens the store again.";
        keyring_unreachable(reason) = "The system keyring is locked or cannot be reached ({reason}).";
        passphrase_needed() =
            "The store has a passphrase, and the owner's commands need it. Run this in a terminal, set \
            MEMPANE_PASSPHRASE, or approve it in the unlocked window.";
        recovery_key_wrong() = "That recovery key does not open this store. Nothing was changed.";
        store_locked() = "The store is locked. The owner unlocks it in the app, or with `mempane unlock`.";
        store_was_locked() = "The store was locked. Connect again.";
        wrapped_key_damaged() = "The wrapped key is damaged. Run `mempane key recover` with the recovery key.";
        wrong_key(path) =
            "The key does not open {path}: it is the wrong key, or the start of the file is damaged. Nothing was \
            changed. `mempane key recover` takes the recovery key; `mempane backup restore` brings back a \
            backup.";
    }

    Storage {
        backup_being_read() = "Another program is reading a backup. Close it.";
        backup_damaged() = "That backup is damaged, or was made with another key. Nothing was changed.";
        cannot_change_autostart(reason) = "Cannot change what starts at login: {reason}.";
        cannot_download(file, model, reason) = "Cannot download {file} of {model}: {reason}.";
        cannot_upgrade(reason) = "The store cannot be upgraded: {reason}. Nothing was changed.";
        cannot_use(path, reason) = "Cannot use {path}: {reason}.";
        cannot_write(path, reason) = "Cannot write {path}: {reason}.";
        checksum_wrong(file, model) = "Cannot download {file} of {model}: it fails its checksum.";
        data_folder_removed() = "The data folder was removed, so nothing can be stored. Run `mempane stop`.";
        disk_failing() =
            "The store cannot be read or written: the disk is full, over its quota or failing. Nothing was \
            changed.";
        disk_full() = "The disk is full. Nothing was changed. Free some space and try again.";
        erased_texts_remain(count) = "{count} erased texts are still there.";
        fault() = "Mempane hit a fault of its own, and changed nothing. The log says where.";
        folder_read_only(path) = "Cannot write {path}: the folder is read-only.";
        index_rebuilt(project) = "The index of {project} was out of step, and has been rebuilt.";
        model_cannot_read() = "The model cannot read a text.";
        model_failed() = "The model is missing or damaged, so recall went by words alone.";
        model_unusable(path, reason) =
            "The model in {path} is missing or damaged ({reason}), so recall goes by words alone. Install it \
            again.";
        no_home_folder() = "This user has no home folder. Set MEMPANE_HOME.";
        no_room_for(path) = "Cannot write {path}: the disk is full.";
        no_sqlcipher() = "This build of Mempane lacks SQLCipher, so it cannot encrypt the store.";
        pages_damaged(finding) = "{finding}";
        rotation_failed() =
            "The key was not changed: the disk is full, or another program has the store open.";
        rows_dangling(count) = "{count} rows point to something that is gone.";
        rows_without_text(count) = "{count} rows have lost their text.";
        socket_folder_foreign(path) = "{path} must be a folder of your own, as it holds the socket.";
        store_being_read() = "Another program is reading the store. Close it and try again.";
        store_busy() = "Another program has locked the store. Close it and try again.";
        store_damaged() =
            "The store is damaged. `mempane backup list` shows the backups, and `mempane backup restore` brings \
            one back.";
        store_failed(reason) = "The store failed: {reason}.";
        store_missing(path) =
            "{path} is missing or empty. `mempane backup restore` brings back a backup; to start anew, remove the \
            whole folder.";
        store_not_opened() = "The store could not be opened.";
        store_read_only() = "The store or its folder is read-only or cannot be opened. Nothing was changed.";
        store_too_new(format, newest) =
            "The store was written by a newer version of Mempane (format {format}; this version reads up to \
            {newest}). Nothing was changed. Install the newer version.";
    }

    Unavailable {
        client_folder_untrusted(client, folder) =
            "{client} does not trust {folder}, so it starts neither Mempane's tools nor its hooks there. Start \
            {client} in that folder and trust it, or run /permissions.";
        client_hook_untrusted(client) =
            "{client} skips Mempane's hooks until you trust them. Start {client}, run /hooks, and trust them.";
        client_hooks_off(client, setting, path) =
            "{client} runs none of Mempane's hooks because of `{setting}` in {path}. Take that setting out.";
        client_lacks_hooks(client, name) =
            "{client} gets memories only when it calls a tool. Run `mempane connect {name}` to add the hooks.";
        client_not_connected(client, name) = "{client} is not connected. Run `mempane connect {name}`.";
        client_paused(client) =
            "{client} gets no memories, because all memory, the project or the agent is paused. Resume it.";
        cannot_connect(path, reason) = "Cannot connect to {path}: {reason}.";
        cannot_launch_service(path, reason) = "Cannot start the service with {path}: {reason}.";
        cannot_run_recovery(reason) = "Cannot run `mempane key recover`: {reason}.";
        connection_closed() = "The connection to the Mempane service was closed.";
        import_cut_off() = "The import was cut off. Import again to bring the rest, or undo it.";
        not_connected() = "The Mempane service is not connected.";
        recovery_failed() = "`mempane key recover` failed.";
        reply_unreadable(reason) =
            "The service's reply cannot be read ({reason}). Is it from a newer Mempane?";
        service_cannot_start(reason) = "The service cannot start: {reason}.";
        service_did_not_stop() = "The Mempane service did not stop within a minute.";
        service_ended(path) = "The service ended while starting. See {path}.";
        service_silent(path) = "The Mempane service does not answer. See {path}.";
    }
}
