// The screens that are fetched when first needed, to keep the first one small.
export { RecordScreen } from "../review/record-screen";
export { ReviewScreen } from "../review/review-screen";
export { OrganizeScreen } from "../tournament/organize-screen";
export { TournamentScreen } from "../tournament/tournament-screen";
