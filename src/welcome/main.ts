import { translatePage } from "../options/dom.ts";
import { showFeatures } from "./features.ts";
import { showSetup } from "./setup.ts";

translatePage();
showFeatures();
showSetup();
