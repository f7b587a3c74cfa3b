// Every test of the page's state. They need no browser and no server, and their time is simulated.
import "./connection.js";
import "./identity.js";
import "./games.js";
import "./openings.js";
import "./waits.js";
import "./draft.js";
import "./tournaments.js";
import "./plan.js";
import "./reviews.js";
import "./words.js";
