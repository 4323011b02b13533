// @vitest-environment happy-dom
import { describe, expect, test } from "vitest";
import { serializeBody } from "../../../src/compose/editor/snapshot.ts";
import { findMentionAtCaret, parseMentionPrefix } from "../../../src/compose/mentions/text.ts";
import { readContent } from "../../../src/mail/content.ts";

function setEditorHtml(html) {
  document.body.innerHTML = html;
  return document.body;
}

const readEditorContent = (html, isPlain) =>
  readContent({ subject: "Re: x", body: serializeBody(setEditorHtml(html), isPlain) });

describe("a snapshot of the editor", () => {
  test("parses to the same content as the full body", () => {
    const html = `<p>Hi <b>Odile</b>, 1 &lt; 2 &amp; "so"<img src="data:,x"></p>
      <div class="moz-cite-prefix">On 3/3/26 10:00, Tom &lt;tom@example.org&gt; wrote:<br></div>
      <blockquote type="cite"><p>permit</p></blockquote><div class="moz-signature">-- <br>Robin</div>`;
    expect(readEditorContent(html, false)).toEqual(readContent({ subject: "Re: x", body: { html } }));
    expect(readEditorContent(html, false)).toMatchObject({ own: 'Hi Odile, 1 < 2 & "so"', quoted: "permit" });
  });

  test("reflects a mutation inside a quote", async () => {
    const body = setEditorHtml('<blockquote type="cite">before</blockquote>');
    expect(serializeBody(body, false).html).toContain("before");
    body.firstChild.firstChild.data = "after";
    await expect.poll(() => serializeBody(body, false).html).toContain("after");
  });

  test("separates a plain-text signature without a separator from the user's text", () => {
    expect(readEditorContent('Yes<div class="moz-signature">Robin</div>', true)).toMatchObject({
      own: "Yes",
      signature: "Robin",
    });
  });

  test.each([
    [false, `<blockquote type="cite">${"<p>quoted words</p>".repeat(5000)}</blockquote><p>my answer</p>`],
    [true, `<span style="white-space: pre-wrap;">${"&gt; quoted words<br>".repeat(5000)}</span>my answer`],
  ])("is bounded, and still has an answer below a huge quote (plain text: %s)", (isPlain, html) => {
    expect(JSON.stringify(serializeBody(setEditorHtml(html), isPlain)).length).toBeLessThan(20_000);
    expect(readEditorContent(html, isPlain)).toMatchObject({
      own: "my answer",
      quoted: expect.stringMatching(/^quoted words/),
    });
  });
});

describe("a mention", () => {
  test.each([
    ["@od", "od"],
    ["ask (@Zoë", "Zoë"],
    ["line\u00a0@o'br", "o'br"],
    ["では、＠田中", "田中"],
  ])("is found in %s", (before, letters) => {
    expect(parseMentionPrefix(before, "")).toBe(letters);
  });

  test.each(["@", "jo@ex", "@odile.m", "@odile_m", "@odile2", "@odile@soc", "@od ", "example.org/@od"])(
    "is not found in %s",
    (before) => expect(parseMentionPrefix(before, "")).toBeUndefined(),
  );

  test.each([
    ["<p>ask <i>@od</i></p>", "od"],
    ["<p><b>jo</b><i>@od</i></p>", undefined],
    ['<blockquote type="cite"><i>@od</i></blockquote>', undefined],
  ])("at the caret of %s is %s", (html, letters) => {
    getSelection().collapse(setEditorHtml(html).querySelector("i").firstChild, 3);
    expect(findMentionAtCaret()?.letters).toBe(letters);
  });
});
