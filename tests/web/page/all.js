// Every test of the page, in one process so that they share one Chromium.
import "./playing.js";
import "./openings.js";
import "./starting.js";
import "./invitations.js";
import "./offers.js";
import "./chat.js";
import "./names.js";
import "./accounts.js";
import "./ratings.js";
import "./returning.js";
import "./tabs.js";
import "./lists.js";
import "./phones.js";
import "./access.js";
import "./serving.js";
import "./firefox.js";
