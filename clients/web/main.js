// Joins the client to its three screens.

import { Client } from "./client.js";
import { byId, onClick, setText, show, toast } from "./dom.js";
import { GameScreen } from "./game-screen.js";
import { HomeScreen } from "./home-screen.js";
import { route } from "./route.js";
import { browserStore } from "./storage.js";
import { WaitScreen } from "./wait-screen.js";
import { refusalText, switchLanguage, t, translatePage } from "./words.js";

const TICK_MS = 200;
/** @type {Client} */
const client = new Client({
	change: render,
	welcome: refresh,
	displaced: () => toast(t("displaced")),
	refusal: (refusal) => toast(refusalText(refusal)),
	news: (table, news, before) => screens.game.report(table, news, before),
});
/** Each screen's `render` returns the tab's title; its `tick` moves what runs with time. */
const screens = { home: new HomeScreen(client), wait: new WaitScreen(client), game: new GameScreen(client) };
let current = "";

function render() {
	const { screen } = route();
	for (const name of Object.keys(screens)) show(name, name === screen);
	if (current && current !== screen) {
		scrollTo(0, 0);
		byId("main").focus({ preventScroll: true });
	}
	current = screen;
	document.title = [screens[screen].render(), "inarow"].filter(Boolean).join(" · ");
	setText("offline", client.connection.state === "lost" ? t("reconnecting") : "");
}

function refresh() {
	if (route().screen === "home") screens.home.refresh();
}

function followRoute() {
	client.followRoute();
	refresh();
	render();
}

const { dataset } = document.documentElement;
dataset.theme = browserStore.get("theme") ?? "";
onClick("theme", () => {
	const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
	dataset.theme = dataset.theme && dataset.theme !== system ? "" : system === "dark" ? "light" : "dark";
	browserStore.set("theme", dataset.theme);
});
onClick("language", () => {
	switchLanguage();
	render();
});

addEventListener("hashchange", followRoute);
addEventListener("online", () => client.wake());
document.addEventListener("visibilitychange", () => document.hidden || client.wake());
setInterval(() => screens[route().screen].tick(), TICK_MS);

translatePage();
client.connection.open();
followRoute();
