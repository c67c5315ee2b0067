// Small helpers for both pages.

export function element<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page lacks #${id}`);
  return found as Type;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function context(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const found = canvas.getContext("2d");
  if (!found) throw new Error("the browser gave no canvas");
  return found;
}

/** An error's message as a sentence. The library's begin in lower case. */
export function sentence(cause: unknown): string {
  const text = cause instanceof Error ? cause.message : String(cause);
  return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
}

export type Tone = "good" | "ask" | "bad" | "busy" | "quiet";

/** Sets the status line, which screen readers speak, so it is left alone if it would not change. */
export function say(tone: Tone, text: string): void {
  const status = element("status");
  status.dataset.tone = tone;
  if (status.textContent !== text) status.textContent = text;
}
