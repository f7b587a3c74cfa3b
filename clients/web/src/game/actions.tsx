// What a player can do besides moving.
import { Button, Dialog } from "../app/controls";
import { useStateOf } from "../app/hooks";
import { Sentence } from "../app/names";
import { hashOf } from "../app/route";
import type { OfferKind } from "../connection/protocol";
import { t } from "../words/words";
import type { Table } from "./table";

const OFFERS: OfferKind[] = ["takeback", "draw", "rematch"];

/** The open offers, and the game that followed. They stay on the screen however it is scrolled. */
export function Offers({ table }: { table: Table }) {
  const { opponent, game } = table;
  return (
    <div className="offers">
      {opponent &&
        OFFERS.filter((what) => table.offerToUs(what)).map((what) => (
          <div key={what} id={`offer-${what}`} className="offer">
            <p>
              <Sentence phrase={[`offer.${what}`, opponent]} />
            </p>
            <Button className="primary" action={() => table.negotiate("accept", what)}>
              {t("accept")}
            </Button>
            <Button action={() => table.negotiate("decline", what)}>{t("decline")}</Button>
          </div>
        ))}
      {[...table.offers.values()].includes("us") && (
        <p id="offered" className="offer muted" role="status">
          {t("offered")}
        </p>
      )}
      {game.rematch && (
        <a className="button primary" href={hashOf("game", game.rematch)}>
          {t("toRematch")}
        </a>
      )}
    </div>
  );
}

function Offer({ table, what, off, className }: { table: Table; what: OfferKind; off?: boolean; className?: string }) {
  return (
    <Button className={className} off={off || table.offers.has(what)} action={() => table.negotiate("offer", what)}>
      {t(what)}
    </Button>
  );
}

export function Playing({ table }: { table: Table }) {
  const [resigning, setResigning] = useStateOf(table.id, false);
  const resign = () => {
    setResigning(false);
    return table.end("resign");
  };
  return (
    <div id="playing" className="actions">
      {!table.game.rated && !table.game.tournament && <Offer table={table} what="takeback" off={!table.mayTakeBack} />}
      <Offer table={table} what="draw" />
      <Button action={() => setResigning(true)}>{t("resign")}</Button>
      {table.mayAbort && <Button action={() => table.end("abort")}>{t("abort")}</Button>}
      {resigning && (
        <Dialog title={t("resignSure")} close={() => setResigning(false)}>
          <div className="actions">
            <Button action={() => setResigning(false)}>{t("keepPlaying")}</Button>
            <Button className="primary" action={resign}>
              {t("resign")}
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

export function Afterwards({ table }: { table: Table }) {
  const { you, rematch, tournament, result, moves } = table.game;
  return (
    <div id="afterwards" className="actions">
      {you && table.mayRematch && !rematch && !tournament && <Offer table={table} what="rematch" className="primary" />}
      {result && moves.length > 0 && (
        <a id="review" className="button" href={hashOf("review", table.id)}>
          {t("reviewGame")}
        </a>
      )}
      {!tournament && (
        <a className="button" href="#">
          {t("newGame")}
        </a>
      )}
    </div>
  );
}
