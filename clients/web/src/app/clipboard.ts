import { t } from "../words/words";
import { isLocal } from "./links";
import { toast } from "./notices";

export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no clipboard API, only the old command.
    const node = Object.assign(document.createElement("p"), { className: "unseen", textContent: text });
    getSelection()?.selectAllChildren(document.body.appendChild(node));
    const copied = document.execCommand("copy");
    node.remove();
    return copied;
  }
}

export async function copyLink(link: string) {
  const outcome = (await copy(link)) ? t("copied") : t("notCopied", link);
  toast(isLocal(link) ? `${outcome} ${t("localLink")}` : outcome);
}
