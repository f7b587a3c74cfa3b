// A script of its own that runs before the first paint, so that a chosen theme never flashes.
import { loadPreferences } from "./app/preferences";

loadPreferences();
