import { prerender } from "react-dom/static";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";
import { Formula, Highlighted } from "./renderers";

await Promise.all([Formula.preload(), Highlighted.preload()]);

async function html(text: string): Promise<string> {
  const { prelude } = await prerender(<Markdown text={text} />);
  return (await new Response(prelude).text()).replaceAll("<!-- -->", "");
}

test("HTML in an answer is shown as text", async () => {
  const page = await html('<script>alert(1)</script>\n\nA Vec<String> and <img src="x" onerror="alert(1)">');
  expect(page).not.toMatch(/<(script|img|string)/i);
  expect(page).toContain("Vec&lt;String&gt;");
});

test("an image becomes a link and is not loaded", async () => {
  const page = await html("![a plot](https://example.com/plot.png)");
  expect(page).not.toMatch(/<(img|link)/);
  expect(page).toMatch(/<a href="https:\/\/example.com\/plot.png".*a plot/);
});

test.each(["javascript:alert(1)", "file:///notes.txt", "src/main.py", "//example.com", "irc://example.com"])(
  "%s is not a link",
  async (address) => {
    expect(await html(`[here](${address})`)).toContain("<p><span>here</span></p>");
  },
);

test("code is highlighted in a known language and left alone in another", async () => {
  expect(await html("```python\ndef f(): pass\n```")).toContain('<span class="hljs-keyword">def</span>');
  expect(await html("```klingon\n<b>def</b>\n```")).toContain("&lt;b&gt;def&lt;/b&gt;");
});

test.each(["It costs $5 or $10.", "Set $HOME and $PATH.", "From $5-$10."])("%s is not maths", async (text) => {
  expect(await html(text)).toContain(`<p>${text}</p>`);
});

test("a formula between dollars is handed to KaTeX", async () => {
  expect(await html("So $n^2$ steps.")).not.toContain("$n^2$");
});

test.each(["\\(n^2\\)", "\\[n^2\\]", "$$n^2$$", "| a |\n|---|\n| $|n|^2$ |", "| a |\n|---|\n| \\(|n|^2\\) |"])(
  "%j is handed to KaTeX",
  async (text) => {
    expect(await html(text)).toMatch(/<span data-tex="\|?n\|?\^2"/);
  },
);

/** Draws each `{…}` as `<b>` and its index. */
async function inlaid(text: string): Promise<string> {
  const inlays = [...text.matchAll(/\{.*?\}/g)].map(({ 0: { length }, index }) => ({
    from: index,
    to: index + length,
  }));
  const { prelude } = await prerender(<Markdown text={text} inlays={inlays} drawInlay={(index) => <b>{index}</b>} />);
  return new Response(prelude).text();
}

test.each([
  ["😀 a {x}{y} b", "<p>😀 a <b>0</b><b>1</b> b</p>"],
  ["{a *b} and {c* $d} or {e$}", "<p><b>0</b> and <b>1</b> or <b>2</b></p>"],
  ["**Bold.**{x} *{y}*", "<strong>Bold.</strong><b>0</b> <em><b>1</b></em>"],
  ["| a |\n|---|\n| {x || y} |", "<td><b>0</b></td>"],
  ["a {x}\n\nb {y}", "<p>b <b>1</b></p>"],
  ["From $5 {x} to $10", "<b>0</b>"],
  ["<div>\n{x}\n</div>", "<b>0</b>"],
  ["`a {x}` $$b {y}$$", "<code>a {x}</code> <code>b {y}</code>"],
  ["⸨⸬0⸩ {x}", "<p>⸨⸬0⸩ <b>0</b></p>"],
])("inlays stand in their places in %j", async (text, expected) => {
  expect(await inlaid(text)).toContain(expected);
});
