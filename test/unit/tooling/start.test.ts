import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { createMboxProfileOptions } from "../../../src/demo/mbox-profile.ts";
import { buildMbox, getTimeDaysAgo } from "../../../src/harness/mbox.ts";
import { findThunderbird } from "../../../src/harness/programs.ts";
import { UsageError } from "../../../src/lab/usage.ts";

const tempDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-start-"));
afterAll(() => fs.promises.rm(tempDirectory, { recursive: true, maxRetries: 10 }));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function writeTempFile(name, contents) {
  fs.writeFileSync(path.join(tempDirectory, name), contents);
  return path.join(tempDirectory, name);
}

describe("npm start with the user's own mail", () => {
  const sent = buildMbox([
    { from: "Jo <jo@old.example>", to: "a@example.org", date: getTimeDaysAgo(400) },
    { from: "Jo <jo@old.example>", to: "a@example.org", date: getTimeDaysAgo(300) },
    { from: "Jo Doe <Jo@New.example>", to: "a@example.org", date: getTimeDaysAgo(1) },
  ]);

  it("creates an identity for each sender, the most recent first", async () => {
    const { identities } = await createMboxProfileOptions(writeTempFile("Sent", sent));
    expect(identities).toMatchObject([{ address: "jo@new.example", name: "Jo Doe" }, { address: "jo@old.example" }]);
  });

  it("decompresses a gzipped file", async () => {
    const { folders } = await createMboxProfileOptions(writeTempFile("Sent.gz", gzipSync(sent)));
    expect(String(folders.Sent)).toBe(sent);
  });

  it.each([
    [path.join(tempDirectory, "missing"), "does not exist"],
    [tempDirectory, "is a folder"],
    [writeTempFile("Sent.msf", "// <!-- <mdb:mork:z"), "only the summary"],
    [writeTempFile("notes.txt", "Buy milk\n"), "not an mbox file"],
    [writeTempFile("empty", ""), "holds no message"],
    [writeTempFile("cut.gz", gzipSync(sent).subarray(0, 40)), "cannot be read"],
  ])("rejects %s: %s", async (mboxPath, expectedMessage) => {
    const error = await createMboxProfileOptions(mboxPath).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(expectedMessage);
  });
});

describe("finding Thunderbird", () => {
  it("throws with a download link if it is not installed", () => {
    vi.stubEnv("THUNDERBIRD", "");
    vi.spyOn(fs, "statSync").mockReturnValue(undefined);
    expect(findThunderbird).toThrow(/not found.*thunderbird\.net/);
  });

  it("uses the path in THUNDERBIRD without a fallback", () => {
    vi.stubEnv("THUNDERBIRD", process.execPath);
    expect(findThunderbird()).toBe(process.execPath);
    vi.stubEnv("THUNDERBIRD", path.join(tempDirectory, "missing"));
    expect(findThunderbird).toThrow(/no such program/);
  });
});
