import { Absent, Section } from "../app/controls";
import { useFetched, useStateOf, useTitle } from "../app/hooks";
import { chosenName, Name } from "../app/names";
import { toast } from "../app/notices";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import { handleOf } from "../app/typed";
import { fetchJson } from "../connection/network";
import type { GamesMessage, Person, ProfileMessage, Summary } from "../connection/protocol";
import { GameRow, List } from "../game/game-list";
import { SERVER_PAGE, sideOf } from "../game/history";
import { VARIANTS } from "../home/variants";
import { nameOf, outcome } from "../words/describe";
import { dateText, refusalText, t } from "../words/words";

function Ratings({ ratings }: ProfileMessage) {
  const played = VARIANTS.flatMap((variant) => (ratings[variant] ? { variant, ...ratings[variant] } : []));
  if (!played.length) return <p className="muted">{t("noRatings")}</p>;
  return (
    <ul className="ratings">
      {played.map(({ variant, rating, deviation, games, provisional }) => (
        <li key={variant}>
          <a href={hashOf("leaderboard", variant)}>
            {t(`variant.${variant}`)}
            <b>
              {rating} <small>±{deviation}</small>
            </b>
            <small>
              {t("gameCount", games)}
              {provisional && ` · ${t("provisional")}`}
            </small>
          </a>
        </li>
      ))}
    </ul>
  );
}

function PublicGames({ player, path }: { player: Person; path: string }) {
  const first = useFetched<GamesMessage>(path);
  const [later, setLater] = useStateOf<Summary[][]>(path, []);
  const pages = [first?.value?.games ?? [], ...later];
  const games = pages.flat();
  const loadMore = async () => {
    const { value, refusal } = await fetchJson<GamesMessage>(`${path}?before=${games.at(-1)?.game}`);
    if (value) setLater([...later, value.games]);
    else toast(refusalText(refusal));
  };
  const rows = games.map((game) => {
    const won = game.winner === sideOf(game, player.id);
    return (
      <GameRow
        key={game.game}
        game={game}
        tag={game.winner ? [won ? "outcome.won" : "outcome.lost"] : outcome(game, null)}
        stressed={won}
      />
    );
  });
  const empty = first?.refusal ? refusalText(first.refusal) : t(first ? "noPublicGames" : "loading");
  return <List rows={rows} empty={empty} loadMore={pages.at(-1)?.length === SERVER_PAGE ? loadMore : undefined} />;
}

function Profile({ profile, path }: { profile: ProfileMessage; path: string }) {
  const { player, created_at } = profile;
  useTitle(nameOf(player));
  return (
    <div id="profile" className="column">
      <div className="heading">
        <div>
          <h1>
            <Name person={player} />
          </h1>
          {chosenName(player) && <bdi className="name">{chosenName(player)}</bdi>}
          <p className="muted">{created_at && t("since", dateText(created_at))}</p>
        </div>
        {player.id !== client.connection.player?.id && (
          <a className="button primary" href={hashOf("challenge", player.handle ?? "")}>
            {t("challenge")}
          </a>
        )}
      </div>
      <Section title={t("ratings")}>
        <Ratings {...profile} />
      </Section>
      <Section title={t("publicGames")}>
        <PublicGames player={player} path={`${path}/games`} />
      </Section>
    </div>
  );
}

export function ProfileScreen({ subject }: { subject: string }) {
  const path = `players/${encodeURIComponent(handleOf(subject))}`;
  const fetched = useFetched<ProfileMessage>(path);
  return fetched?.value ? (
    <Profile profile={fetched.value} path={path} />
  ) : (
    <Absent title={t("noProfile")} refusal={fetched?.refusal} />
  );
}
