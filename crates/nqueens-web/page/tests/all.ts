// One process, so that all the tests share one browser.

import { after } from "node:test";
import { closeBrowser } from "./browser";
import "./play";
import "./watch";
import "./count";
import "./grade";
import "./share";
import "./everywhere";

after(closeBrowser);
