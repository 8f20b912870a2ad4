// Game files, dropped on the page, pasted or chosen.

import { byId } from "./dom.js";
import { facts, say } from "./facts.js";
import { toast } from "./notices.js";

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** `send({name, data})` gets each. The server reads the bytes, since records come in many encodings. */
export function startFiles(send) {
  async function take(files) {
    for (const file of [...files]) {
      if (file.size > facts.largestFile) toast(say("too-large"));
      else {
        await base64(file).then(
          (data) => send({ name: file.name, data }),
          () => toast(say("unreadable")),
        );
      }
    }
  }

  const [chooser, cover] = [byId("file"), byId("drop")];
  const onFiles = (name, handle) =>
    addEventListener(name, (event) => {
      const data = event.dataTransfer ?? event.clipboardData;
      if (!data?.types.includes("Files")) return;
      event.preventDefault();
      cover.hidden = name !== "dragover";
      handle?.(data.files);
    });
  onFiles("dragover");
  onFiles("drop", take);
  onFiles("paste", take);
  cover.addEventListener("dragleave", () => {
    cover.hidden = true;
  });
  byId("choose-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take(chooser.files);
    chooser.value = "";
  });
}
