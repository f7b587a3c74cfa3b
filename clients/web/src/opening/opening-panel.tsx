// Says whose choice it is during an opening, and offers the options.
import { Button } from "../app/controls";
import { Sentence } from "../app/names";
import type { OpeningOption } from "../connection/protocol";
import type { Table } from "../game/table";
import { sideName } from "../words/describe";
import { t } from "../words/words";
import { isChoice, PROPOSAL_SIZE, type Stage } from "./stage";

function Option({ table, option }: { table: Table; option: OpeningOption }) {
  const { variant, opening_rule, you } = table.game;
  if (option === "propose") return <Button action={() => table.setProposal([])}>{t("proposeTen")}</Button>;
  if (option === "place_two") return <Button action={() => table.choose(option)}>{t("placeTwo")}</Button>;
  // Under Swap2 the colours mean nothing until this choice.
  const word = opening_rule === "swap2" ? "takeColour" : option === you ? "keepColour" : "swapColour";
  return (
    <Button className="primary" action={() => table.choose(option)}>
      {t(word, sideName(variant, option))}
    </Button>
  );
}

const Proposing = ({ table, count }: { table: Table; count: number }) => (
  <div className="actions">
    <Button className="primary" off={count < PROPOSAL_SIZE} action={() => table.propose()}>
      {t("sendProposal", count, PROPOSAL_SIZE)}
    </Button>
    <Button action={() => table.setProposal(null)}>{t("cancel")}</Button>
  </div>
);

export function OpeningPanel({ table, stage }: { table: Table; stage: Stage }) {
  const { game, ourTurn, proposal } = table;
  const { variant, moves, players, options = [] } = game;
  return (
    <div id="opening" className={ourTurn ? "ours" : undefined}>
      {proposal && <Proposing table={table} count={proposal.length} />}
      {ourTurn && !proposal && options.length > 0 && (
        <div className="actions">
          {options.map((option) => (
            <Option key={option} table={table} option={option} />
          ))}
        </div>
      )}
      <p role="status">
        {!isChoice(game) && <b>{t("nextStone", moves.length + 1, sideName(variant, game.stone ?? "x"))}</b>}
        {ourTurn ? (
          t(proposal ? "proposing" : `ours.${stage}`)
        ) : (
          <Sentence phrase={[`theirs.${stage}`, players[game.turn ?? "x"]]} />
        )}
      </p>
    </div>
  );
}
