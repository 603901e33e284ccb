import { load } from "razz";
import { byId, listenForKeys, report } from "./dom.js";
import { PlayPage } from "./play.js";
import { SpotPage } from "./spot.js";

async function start(): Promise<void> {
  const razz = await load();
  const spot = new SpotPage(razz, byId("spot"));
  let play: PlayPage | undefined;

  function follow(): void {
    report("");
    const shown = location.hash.startsWith("#spot") ? "spot" : "play";
    for (const name of ["play", "spot"]) {
      byId(name).hidden = name !== shown;
      byId(`to-${name}`).ariaCurrent = name === shown ? "page" : null;
    }
    if (shown === "spot") {
      spot.open(location.hash);
    } else {
      spot.close();
      if (!play) play = new PlayPage(razz, byId("play"));
    }
  }

  addEventListener("hashchange", follow);
  listenForKeys();
  follow();
}

start()
  .catch(report)
  .finally(() => byId("loading").remove());
