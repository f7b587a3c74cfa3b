import { type ButtonHTMLAttributes, type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import type { Outcome, Refusal } from "../connection/refusal";
import { refusalText, t } from "../words/words";
import { copyLink } from "./clipboard";
import { useTitle } from "./hooks";
import { isLocal } from "./links";
import { toast } from "./notices";

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick" | "disabled"> {
  action: () => Promise<Outcome | void> | void;
  /** Unlike `disabled`, this keeps the keyboard's focus. */
  off?: boolean;
  /** The name of a button that shows only an icon. */
  label?: string;
}

/** Does one thing at a time, and shows why it was refused. */
export function Button({ action, off, label, ...rest }: ButtonProps) {
  const busy = useRef(false);
  const press = async () => {
    if (off || busy.current) return;
    busy.current = true;
    const refusal = await action();
    busy.current = false;
    if (refusal) toast(refusalText(refusal));
  };
  return <button type="button" aria-disabled={off} aria-label={label} title={label} onClick={press} {...rest} />;
}

export const Icon = ({ path, filled }: { path: string; filled?: string }) => (
  <svg className="icon" viewBox="0 0 20 20" aria-hidden>
    <path d={path} />
    {filled && <path d={filled} fill="currentColor" />}
  </svg>
);

interface Titled {
  title: string;
  children?: ReactNode;
}

export function Section({ title, id, className = "", children }: Titled & { id?: string; className?: string }) {
  return (
    <section id={id} className={`card ${className}`}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A modal question, open for as long as it is drawn. */
export function Dialog({ title, close, children }: Titled & { close: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const node = dialog.current;
    node?.showModal();
    return () => node?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={close}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div className="card stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

/** A button that asks before it acts. */
export function Confirm({ question, answer, action, ...button }: ButtonProps & { question: string; answer: string }) {
  const [asking, setAsking] = useState(false);
  const act = () => {
    setAsking(false);
    return action();
  };
  return (
    <>
      <Button {...button} action={() => setAsking(true)} />
      {asking && (
        <Dialog title={question} close={() => setAsking(false)}>
          <div className="actions">
            <Button action={() => setAsking(false)}>{t("cancel")}</Button>
            <Button className="danger" action={act}>
              {answer}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export const HomeLink = () => (
  <a className="button" href="#">
    {t("toHome")}
  </a>
);

/** A screen whose subject has not come yet, or cannot be had. */
export function Absent({ title, refusal, children }: Titled & { refusal?: Refusal | null }) {
  useTitle(refusal ? title : "");
  if (!refusal) return <h1 className="loading muted">{t("loading")}</h1>;
  return (
    <div className="card notice">
      <h1>{title}</h1>
      <p role="alert">{refusalText(refusal)}</p>
      {children}
      <HomeLink />
    </div>
  );
}

/** Text to copy by hand, which selects itself. */
export const Copyable = (props: { id: string; label: string; value: string }) => (
  <input
    id={props.id}
    aria-label={props.label}
    value={props.value}
    readOnly
    onFocus={({ target }) => target.select()}
  />
);

/** A link to pass on, with a warning if it leads nowhere from another machine. */
export const Share = ({ id, label, link, primary }: { id: string; label: string; link: string; primary?: boolean }) => (
  <>
    <div className="share">
      <Copyable id={id} label={label} value={link} />
      <Button className={primary ? "primary" : undefined} action={() => copyLink(link)}>
        {t("copy")}
      </Button>
    </div>
    {isLocal(link) && (
      <p id="local-link" className="warning">
        {t("localLink")}
      </p>
    )}
  </>
);
