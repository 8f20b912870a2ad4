// The page as a Mini App. Telegram puts its signed launch data in the address, so play never waits for its script.

import { element } from "./dom.js";
import { facts } from "./facts.js";
import { followHost } from "./theme.js";

const initData = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData");

/** Headers for the API. A browser has its cookie instead. */
export const credentials = initData === null ? {} : { Authorization: `tma ${initData}` };

function settleIn() {
  const app = window.Telegram.WebApp;
  followHost(app.colorScheme);
  app.onEvent("themeChanged", () => followHost(app.colorScheme));
  app.expand();
  if (app.isVersionAtLeast("7.7")) app.disableVerticalSwipes(); // dragging a zoomed board would close the app
  app.ready();
}

export function startMiniApp() {
  if (initData !== null) document.head.append(element("script", { src: facts.telegramScript, load: settleIn }));
}
