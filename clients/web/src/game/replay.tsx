import { Button, Icon } from "../app/controls";
import { t, type Word } from "../words/words";

/** Steps through a game of `end` moves. `ply` is how many of them are shown. */
export function Replay({ end, ply, seek }: { end: number; ply: number; seek: (ply: number) => void }) {
  const step = (word: Word, target: number, path: string) => (
    <Button data-repeats label={t(word)} off={target === ply} action={() => seek(target)}>
      <Icon path={path} />
    </Button>
  );
  return (
    <div id="replay">
      {step("first", 0, "M5 4v12M15 4l-6 6 6 6")}
      {step("previous", Math.max(ply - 1, 0), "M13 4l-6 6 6 6")}
      <input
        type="range"
        aria-label={t("replay")}
        min={0}
        max={end}
        value={ply}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
      <small>{`${ply}/${end}`}</small>
      {step("next", Math.min(ply + 1, end), "M7 4l6 6-6 6")}
      {step("last", end, "M15 4v12M5 4l6 6-6 6")}
    </div>
  );
}
