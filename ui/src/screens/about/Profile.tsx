import { useActions } from "../../actions/bindings";
import { DragLayer } from "./DragLayer";
import { lineMoves } from "./lineFocus";
import { OtherPeople } from "./OtherPeople";
import { usePage } from "./page";
import { StillIn } from "./StillIn";
import { OpenTopic, PrivateTopics, Unfiled } from "./Topics";
import { WhoSaw } from "./WhoSaw";

/** The lines by topic. Topics are dealt to the columns by number, so that none jumps when another unfolds. */
export function Profile() {
  const { topics, products, project } = usePage().about;
  useActions(lineMoves);
  const open = topics.filter((topic) => topic.name && !topic.private);
  const unfiled = topics.find(({ name }) => !name);
  const blocks = open.map((topic) => <OpenTopic key={topic.name} topic={topic} />);
  // Unfiled lines come last, unless no topic has any lines to show before them.
  const rest = unfiled && <Unfiled topic={unfiled} />;
  const left = Math.floor(open.length / 2) + 1;
  return (
    <>
      {open.length === 0 && rest}
      <div className="about-columns">
        <div>{blocks.slice(0, left)}</div>
        <div>
          {blocks.slice(left)}
          <OtherPeople />
          <PrivateTopics topics={topics.filter((topic) => topic.private)} />
          {products.map((elsewhere) => (
            <StillIn key={elsewhere.product} elsewhere={elsewhere} project={project} />
          ))}
          <WhoSaw />
        </div>
      </div>
      {open.length > 0 && rest}
      <DragLayer />
    </>
  );
}
