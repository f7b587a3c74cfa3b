// Forms whose errors stand beside their field, in the page's language.
import {
  createContext,
  type FormEvent,
  type FormHTMLAttributes,
  type InputHTMLAttributes,
  type ReactNode,
  type TextareaHTMLAttributes,
  useContext,
  useId,
  useRef,
  useState,
} from "react";
import type { Outcome, Refusal } from "../connection/refusal";
import { refusalText } from "../words/words";

/** A refusal, and the field that it is shown at. With no field it is shown at the form's end. */
interface Fault {
  refusal: Refusal;
  field?: string;
}

const FIELD_OF_CODE: Record<string, string> = {
  handle_taken: "handle",
  bad_login: "password",
  no_such_player: "to",
  no_such_room: "room",
};

const FaultContext = createContext<Fault | null>(null);

export interface Submission {
  text: (field: string) => string;
  /** The value of the button that was pressed. */
  button: string;
  form: HTMLFormElement;
}

interface FormProps extends FormHTMLAttributes<HTMLFormElement> {
  submit: (submission: Submission) => Promise<Outcome>;
}

export function Form({ submit, children, ...rest }: FormProps) {
  const [fault, setFault] = useState<Fault | null>(null);
  const busy = useRef(false);
  const onSubmit = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    const form = event.currentTarget;
    const data = new FormData(form);
    const button = (event.nativeEvent as SubmitEvent).submitter?.getAttribute("value") ?? "";
    setFault(null);
    const refusal = await submit({ text: (field) => `${data.get(field) ?? ""}`, button, form });
    busy.current = false;
    if (!refusal) return;
    const input = form.elements.namedItem(FIELD_OF_CODE[refusal.code] ?? refusal.field ?? "");
    const isField =
      input instanceof HTMLTextAreaElement || (input instanceof HTMLInputElement && input.type !== "checkbox");
    setFault({ refusal, field: isField ? input.name : undefined });
    if (isField && button) input.focus();
  };
  return (
    <form noValidate onSubmit={onSubmit} onChange={() => setFault(null)} {...rest}>
      <FaultContext.Provider value={fault}>{children}</FaultContext.Provider>
      {fault && !fault.field && <Problem refusal={fault.refusal} />}
    </form>
  );
}

export const Problem = ({ refusal, id }: { refusal: Refusal; id?: string }) => (
  <p id={id} className="problem" role="alert">
    {refusalText(refusal)}
  </p>
);

interface Labelled {
  name: string;
  label: string;
  /** Shows the label inside the empty field, and not above it. */
  bare?: boolean;
  className?: string;
}

/** A label and any error around a control, which gets the attributes that tie it to them. */
function Frame({ name, label, bare, className, children }: Labelled & { children: (ties: object) => ReactNode }) {
  const fault = useContext(FaultContext);
  const id = useId();
  const refusal = fault?.field === name ? fault.refusal : undefined;
  return (
    <>
      <label className={`field ${className ?? ""}`}>
        <span className={bare ? "unseen" : undefined}>{label}</span>
        {children({
          placeholder: bare ? label : undefined,
          "aria-invalid": !!refusal,
          "aria-describedby": refusal && id,
        })}
      </label>
      {refusal && <Problem id={id} refusal={refusal} />}
    </>
  );
}

export const Field = ({ label, bare, className, ...input }: Labelled & InputHTMLAttributes<HTMLInputElement>) => (
  <Frame name={input.name} {...{ label, bare, className }}>
    {(ties) => <input {...ties} {...input} />}
  </Frame>
);

export const LongField = ({ label, ...area }: Labelled & TextareaHTMLAttributes<HTMLTextAreaElement>) => (
  <Frame name={area.name} label={label}>
    {(ties) => <textarea {...ties} {...area} />}
  </Frame>
);

/** For handles and codes, which a phone must not correct. */
export const VERBATIM = { autoCapitalize: "off", autoCorrect: "off", spellCheck: false } as const;

interface SelectProps<T> {
  name: string;
  label: string;
  value: T;
  options: readonly T[];
  describe: (option: T) => string;
  choose: (option: T) => void;
  className?: string;
}

export function Select<T extends string>({ name, label, value, options, describe, choose, className }: SelectProps<T>) {
  return (
    <label className={`field ${className ?? ""}`}>
      <span>{label}</span>
      <select name={name} value={value} onChange={({ target }) => choose(target.value as T)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {describe(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export const Check = (props: { checked: boolean; set: (checked: boolean) => void; children: ReactNode }) => (
  <label className="check">
    <input type="checkbox" checked={props.checked} onChange={({ target }) => props.set(target.checked)} />
    {props.children}
  </label>
);
