// The main page: what is open, and what each button does.

import { Camera } from "./camera.js";
import { create, element, say, sentence } from "./dom.js";
import { Crash, Engine } from "./engine.js";
import { Flood } from "./flood.js";
import { decode, encode } from "./picture.js";
import type { Answer, Change, Reply } from "./protocol.js";
import { Stage } from "./stage.js";
import { showProgress, verdict } from "./status.js";
import { Tools } from "./tools.js";

const wanted = new URLSearchParams(location.search).get("backend");
const engine = new Engine(wanted === "gpu" || wanted === "cpu" ? wanted : "auto");
const stage = new Stage();
const tools = new Tools(stage, (change) => attempt(() => correct(change)));
const chooser = element<HTMLInputElement>("file");
const flood = new Flood(engine, stage, announce);

let opened: { name: string; isLossy: boolean } | undefined;
let camera: Camera | undefined;
/** Each counts up, so that work which has been overtaken can tell: by another choice, picture or change. */
const turns = { choice: 0, picture: 0, change: 0 };
let solvedFile: File | undefined;
let samples = 0;

function show(screen: "welcome" | "picture" | "camera"): void {
  const hadFocus = document.activeElement !== document.body;
  document.body.dataset.screen = screen;
  if (hadFocus) element(screen === "welcome" ? "choose" : "stage").focus();
  turns.picture++;
  flood.stop();
  if (screen !== "camera") camera?.close();
  [opened, solvedFile, tools.isEnabled, tools.tool] = [undefined, undefined, false, "move"];
  stage.showAnswer(undefined);
  enableButtons();
}

async function attempt(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (cause) {
    if (cause instanceof Crash) show("welcome");
    say("bad", sentence(cause));
  }
  if (engine.isIdle) showProgress(undefined);
}

function enableButtons(): void {
  const answer = tools.isEnabled ? stage.answer : undefined;
  const isSettled = answer?.verdict === "solved" || answer?.verdict === "noRoute";
  const hasPicture = isSettled || answer?.verdict === "unsure";
  const enabled = {
    undo: answer?.canUndo,
    redo: answer?.canRedo,
    brushes: answer,
    watch: isSettled,
    describe: isSettled,
    share: hasPicture,
    save: hasPicture,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) element<HTMLButtonElement>(id).disabled = !isEnabled;
}

function announce(): void {
  if (stage.answer) say(...verdict(stage.answer, camera?.isOn ?? false));
}

function present(reply: Reply<Answer>): void {
  stage.showAnswer(reply);
  tools.isEnabled = true;
  if (!reply.value.ends) tools.tool = "ends";
  else if (tools.tool === "ends") tools.tool = "move";
  enableButtons();
  announce();
}

async function open(file: Blob, name: string): Promise<void> {
  const choice = ++turns.choice;
  say("busy", "Opening…");
  // Whatever is open stays until the new picture has proved sound.
  const { image, ...picture } = await decode(file);
  if (choice !== turns.choice) return picture.bitmap.close();
  show("picture");
  const turn = turns.picture;
  const reply = engine.ask("open", picture);
  opened = { name, isLossy: picture.isLossy };
  stage.showPicture(Object.assign(image, { alt: "The maze", draggable: false }), picture.size);
  say("busy", "Working…");
  showProgress("read");
  const answer = await reply;
  if (turn === turns.picture) present(answer);
}

async function correct(change: Change): Promise<void> {
  const isPreview = change.kind === "ends" && !change.isFinal;
  if (isPreview && !engine.isIdle) return;
  const [picture, turn] = [turns.picture, ++turns.change];
  flood.stop();
  solvedFile = undefined;
  if (!isPreview) say("busy", "Working…");
  const reply = await engine.ask("change", { change });
  if (picture !== turns.picture) return;
  if (change.kind === "stroke")
    stage.sketches = stage.sketches.filter(({ points }) => points !== change.points);
  if (isPreview) {
    // The handles have moved on meanwhile.
    const { ends } = stage;
    stage.showAnswer(reply);
    stage.ends = ends;
  } else if (turn === turns.change) {
    present(reply);
  } else if (stage.answer) {
    stage.answer.strokes = reply.value.strokes;
  }
}

async function openSample(): Promise<void> {
  const choice = ++turns.choice;
  say("busy", "Drawing a sample…");
  const { value: size, bytes } = await engine.ask("sample", { number: samples++ });
  const pixels = new ImageData(new Uint8ClampedArray(bytes), size.width);
  const photo = await encode(size, "image/jpeg", (pen) => pen.putImageData(pixels, 0, 0));
  if (choice === turns.choice) await open(photo, "sample");
}

async function watchCamera(): Promise<void> {
  const choice = ++turns.choice;
  say("busy", "Starting the camera…");
  const live = await Camera.open();
  if (choice !== turns.choice) return live.close();
  camera = live;
  show("camera");
  const turn = turns.picture;
  live.video.onresize = () => void (live.isOn && stage.showPicture(live.video, live.size));
  stage.showPicture(live.video, live.size);
  const keepUp = (): void => stage.shift(live.shown?.shift ?? [0, 0]);
  live.follow(keepUp);
  while (live.isOn) {
    const reply = await live.solve((bitmap) =>
      engine.ask("open", { bitmap, size: live.size, isLossy: true, isLive: true }),
    );
    if (!reply || !live.isOn) break;
    stage.showAnswer(reply);
    keepUp();
    announce();
    await new Promise(requestAnimationFrame);
  }
  if (turn !== turns.picture) return;
  show("welcome");
  throw new Error("the camera has stopped");
}

async function solvedPicture(): Promise<File> {
  if (solvedFile) return solvedFile;
  const { name = "maze", isLossy = false } = opened ?? {};
  const [picture, change] = [turns.picture, turns.change];
  showProgress("write");
  const { bytes } = await engine.ask("draw", { isLossy });
  const file = new File([bytes], `${name}.solved.${isLossy ? "jpg" : "png"}`, {
    type: isLossy ? "image/jpeg" : "image/png",
  });
  if (picture === turns.picture && change === turns.change) solvedFile = file;
  return file;
}

async function save(): Promise<void> {
  const file = await solvedPicture();
  const href = URL.createObjectURL(file);
  create("a", { href, download: file.name }).click();
  // Safari asks the person first, and reads it only then.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function share(): Promise<void> {
  await navigator.share({ files: [await solvedPicture()] }).then(announce, (cause: Error) => {
    // Drawing a large picture can outlast the tap that allows sharing.
    if (cause.name === "NotAllowedError") say("ask", "The picture is ready. Tap Share again.");
    else if (cause.name !== "AbortError") throw cause;
  });
}

async function describe(): Promise<void> {
  element("directions").textContent = new TextDecoder().decode((await engine.ask("describe", {})).bytes);
  element<HTMLDialogElement>("turns").showModal();
}

function openFirst(files: FileList | null | undefined): void {
  const file = files?.[0];
  if (file) attempt(() => open(file, file.name.replace(/\.[^.]*$/, "") || "maze"));
}

function choose(fromCamera: boolean): void {
  if (fromCamera) chooser.setAttribute("capture", "environment");
  else chooser.removeAttribute("capture");
  chooser.click();
}

const actions: Record<string, () => Promise<void> | void> = {
  photograph: () => choose(true),
  choose: () => choose(false),
  sample: openSample,
  live: watchCamera,
  keep: async () => camera && open(await camera.photo(), "camera"),
  close: () => {
    turns.choice++;
    show("welcome");
    say("quiet", "Choose a picture of a maze.");
  },
  undo: () => correct({ kind: "undo" }),
  redo: () => correct({ kind: "redo" }),
  watch: () => {
    if (!flood.isPlaying) return flood.play();
    flood.stop();
    return announce();
  },
  describe,
  share,
  save,
};
for (const [id, action] of Object.entries(actions)) element(id).onclick = () => attempt(async () => action());

element("share").hidden = !navigator.canShare?.({ files: [new File([], "maze.png", { type: "image/png" })] });
element("tools").onchange = () => {
  tools.abandon();
  if (tools.tool === "ends") say("ask", "Tap the start, then the finish.");
  else announce();
};
chooser.onchange = () => {
  openFirst(chooser.files);
  // So that the same file can be chosen again.
  chooser.value = "";
};
addEventListener("paste", (event) => openFirst(event.clipboardData?.files));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFirst(event.dataTransfer?.files);
});
addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey }) => {
  if (document.querySelector("dialog[open]")) return;
  if ((ctrlKey || metaKey) && key.toLowerCase() === "z") element(shiftKey ? "redo" : "undo").click();
  if (key === "Escape" && tools.isEnabled) {
    tools.tool = stage.answer?.ends ? "move" : "ends";
    flood.stop();
    announce();
  }
});
engine.onProgress = (step, done) => void (camera?.isOn || showProgress(step, done));
engine.onDevice = (hasGpu) => {
  element("engine").textContent = hasGpu ? "WebGPU" : "CPU";
};
// A file may have been chosen before this script had loaded.
chooser.dispatchEvent(new Event("change"));
