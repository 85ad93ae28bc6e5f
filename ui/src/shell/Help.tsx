import { mayUse } from "../actions/bindings";
import { chordName } from "../actions/keys";
import { actionGroup, actionName, actions } from "../actions/table";
import { t as actionText } from "../actions/text";
import { useIsOwner } from "../api/connection";
import { keysOf } from "../lib/collections";
import { Dialog, DialogBody } from "../parts/Dialog";
import { placesFor } from "./places";
import { t } from "./text";

export function Help() {
  const shortcuts = [
    ...placesFor(useIsOwner()).map((place) => ({ group: actionText("goTo"), name: place.name(), chord: place.keys })),
    ...keysOf(actions)
      .filter((id) => mayUse(id))
      .map((id) => ({ group: actionGroup(id), name: actionName(id), chord: actions[id].keys?.[0] })),
  ].flatMap(({ chord, ...rest }) => (chord ? [{ ...rest, chord }] : []));
  return (
    <Dialog title={actionName("app.help")} size="wide">
      <DialogBody>
        <div className="help">
          {[...new Set(shortcuts.map(({ group }) => group))].map((group) => (
            <div key={group}>
              <h3>{group}</h3>
              <dl>
                {shortcuts
                  .filter((shortcut) => shortcut.group === group)
                  .map(({ name, chord }) => (
                    <div key={name}>
                      <dt>{name}</dt>
                      <dd>
                        <kbd>{chordName(chord)}</kbd>
                      </dd>
                    </div>
                  ))}
              </dl>
            </div>
          ))}
        </div>
        <p className="muted">{t("clickHelp", { key: chordName("mod") })}</p>
      </DialogBody>
    </Dialog>
  );
}
