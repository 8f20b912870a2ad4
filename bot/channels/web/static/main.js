// Joins the parts. The server holds the whole conversation; the page shows its lines and sends what is touched.

import { Chat } from "./chat.js";
import { startComposer, takeCommand } from "./composer.js";
import { icon } from "./dom.js";
import { facts, say, useWords } from "./facts.js";
import { startFiles } from "./files.js";
import { offerGames, startNewGame } from "./new-game.js";
import { reason, refuse, status, toast } from "./notices.js";
import { Outbox } from "./outbox.js";
import { Stage } from "./stage.js";
import { follow } from "./stream.js";
import { startMiniApp } from "./telegram.js";
import { startTheme } from "./theme.js";

startTheme();
startMiniApp();
useWords(facts.words);
for (const node of document.querySelectorAll("[data-icon]")) node.prepend(icon(node.dataset.icon));

const stage = new Stage({ tap, shown: (line) => chat.markStaged(line) });
const chat = new Chat({
  tap,
  command: type,
  show: (line) => stage.show(line),
  spotlight: (name) => stage.board.spotlight(name),
});
const outbox = new Outbox({
  settled(key) {
    stage.settled(key);
    chat.thinking(outbox.waiting);
  },
  delayed: (why) => why === "too-fast" && toast(say(why)),
  rejected(post, why) {
    chat.remove(post.key);
    toast(reason(why, "bad-message"));
  },
});

function send(message) {
  const post = outbox.send(message);
  toast("");
  chat.sending(post);
  chat.thinking(true);
  return post.key;
}

function type(text) {
  send({ text });
}

/** `line` is the one whose button or board it was, if any. */
function tap(line, text, label) {
  return send({ text, label, tapped: line?.id ?? "" });
}

const isToast = (line) => line.reply.placement === "toast";

function answered(line) {
  if (outbox.settle(line.answers) && isToast(line)) toast(line.reply.text);
}

startComposer(type);
startNewGame(type);
startFiles((file) => send({ text: takeCommand(), file }));
for (const node of document.querySelectorAll("[data-command]")) {
  node.addEventListener("click", () => type(node.dataset.command));
}

follow({
  preferences(preferences) {
    useWords(preferences.words);
    offerGames(preferences);
    stage.board.alwaysConfirm = preferences.confirm;
    stage.draw();
  },
  history(lines) {
    status("");
    chat.replaceAll(lines.filter((line) => !isToast(line)));
    stage.update(chat.lines, false);
    for (const post of outbox.unsent) chat.sending(post);
    lines.forEach(answered);
    if (!lines.length && !outbox.waiting) tap(null, "/start", "");
    outbox.open();
  },
  line(line) {
    if (line.reply.placement === "draft") chat.draft(line.reply.text);
    else if (!isToast(line)) {
      if (!line.mine && !line.reply.diagram) chat.draft("");
      chat.add(line);
      stage.update(chat.lines, true);
    }
    answered(line);
  },
  lost: (why) => status(say(why === "starting" ? why : "reconnecting")),
  refused: (why) => refuse(reason(why, "wrong-host")),
});
