// People on the screen. A name gives way when space is short, and the words around it never do.
import type { Person } from "../connection/protocol";
import { MADE_UP_NAME, nameOf, type Phrase } from "../words/describe";
import { template } from "../words/words";
import { hashOf } from "./route";

export const Name = ({ person }: { person: Person }) => (
  <bdi className={person.handle ? "name handle" : "name"} title={nameOf(person)}>
    {nameOf(person)}
  </bdi>
);

/** The name that an account has chosen, if it says more than the handle. */
export const chosenName = ({ name, handle }: Person) =>
  handle && name.toLowerCase() !== handle.toLowerCase() && !MADE_UP_NAME.test(name) ? name : "";

/** An account's name leads to its profile. The handle comes first, so that no chosen name can push it out of sight. */
export function LinkedName({ person }: { person: Person }) {
  if (!person.handle) return <Name person={person} />;
  return (
    <a className="name" href={hashOf("player", person.handle)}>
      <span className="handle">{nameOf(person)}</span>
      {chosenName(person) && <bdi className="chosen"> {chosenName(person)}</bdi>}
    </a>
  );
}

export function Sentence({ phrase: [word, ...values] }: { phrase: Phrase }) {
  const parts = template(word).split(/\{(\d)\}/);
  return (
    <span className="sentence">
      {parts.map((part, index) => {
        const value = index % 2 ? values[Number(part)] : part;
        return typeof value === "object" ? <Name key={index} person={value} /> : <span key={index}>{value}</span>;
      })}
    </span>
  );
}
