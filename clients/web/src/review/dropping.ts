import { isField } from "../app/input";
import { toast } from "../app/notices";
import { client } from "../app/page";
import { t } from "../words/words";

/** A file may be dropped on any screen. Text may be pasted outside a field, on those that speak of records. */
export function acceptRecords() {
  const take = (event: Event, data: DataTransfer | null, takesText: boolean) => {
    const text = takesText && !isField(event.target) && data?.getData("text/plain").trim();
    const file = data?.files[0] ?? (text ? new Blob([text]) : undefined);
    if (!file) return;
    event.preventDefault();
    if (client.table?.inPlay) toast(t("finishFirst"));
    else void client.openRecord(file);
  };
  const takesText = () => ["home", "record", "review"].includes(client.route.screen);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer, false));
  addEventListener("paste", (event) => takesText() && take(event, event.clipboardData, true));
}
