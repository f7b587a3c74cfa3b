// Every browser test, in one process so that they share one Chromium.
import "./playing.js";
import "./offers.js";
import "./returning.js";
import "./tabs.js";
import "./lists.js";
import "./access.js";
import "./serving.js";
