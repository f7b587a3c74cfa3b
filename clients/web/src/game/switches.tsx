import { Check } from "../app/form";
import { prefer, preferences } from "../app/preferences";
import { t } from "../words/words";

/** The preferences that stand under a board. */
export const Switches = ({ names }: { names: ("sound" | "moveNumbers" | "rowsFromBottom")[] }) => (
  <div className="switches">
    {names.map((name) => (
      <Check key={name} checked={preferences[name]} set={(on) => prefer(name, on)}>
        {t(name)}
      </Check>
    ))}
  </div>
);
