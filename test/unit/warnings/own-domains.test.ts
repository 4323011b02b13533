import { describe, expect, test } from "vitest";
import {
  createForward,
  createOfficeWorld,
  createTeamWorld,
  INES,
  ME,
  ROTA,
  summarizeWarnings,
  TEAM,
} from "./fixtures.ts";

const SECRET = { from: INES, subject: "Confidential: lay-offs", body: "Two posts go in June." };
const [YARD, KILN] = ["desk@yard.example", "desk@hr.kiln.example"];
const [HOME, WEBMAIL] = ["mara@home.example", "mara.example@gmail.com"];

function configureWorld(world, knowledge) {
  Object.assign(world.knowledge, knowledge);
  return world;
}

describe.each([
  ["an unlisted domain", ["other.example"], false],
  ["an own domain", ["yard.example"], true],
])("an address at %s", (_, ownDomains, isInternal) => {
  test("on a confidential forward", () => {
    const world = configureWorld(createOfficeWorld(), { ownDomains });
    expect(summarizeWarnings(world, createForward(world, SECRET, YARD))).toEqual(isInternal ? [] : [`leak! ${YARD}`]);
  });

  test("in a recurring internal group", () => {
    const world = configureWorld(createTeamWorld(), { ownDomains });
    const warnings = summarizeWarnings(world, { ...ROTA, to: `${TEAM}, ${YARD}` });
    expect(warnings.some((warning) => warning.startsWith("outsider"))).toBe(!isInternal);
  });
});

test("an own domain is no misspelling of a similar one, and its own misspelling is reported", () => {
  const getWarningsFor = (ownDomains, to) =>
    summarizeWarnings(configureWorld(createOfficeWorld(), { ownDomains }), { to });
  expect(getWarningsFor([], "tom@works.example")).toEqual(["domain! tom@works.example"]);
  expect(getWarningsFor(["works.example"], "tom@works.example").join()).not.toContain("domain");
  expect(getWarningsFor([], "jo@brickyrad.example")).toEqual([]);
  expect(getWarningsFor(["brickyard.example"], "jo@brickyrad.example")).toEqual(["domain! jo@brickyrad.example"]);
});

describe("the party of the own domains", () => {
  const DOMAINS = ["yard.example", "kiln.example"];
  const getMembers = ({ directory }) =>
    [ME, HOME, WEBMAIL, KILN, "jo@gmail.com"].filter(
      (address) => directory.getParty(address) === directory.getParty(YARD),
    );

  test.each([
    ["the only identity", [ME], DOMAINS, [ME, KILN]],
    ["the identity at a listed domain", [HOME, ME], [...DOMAINS, "work.example"], [ME, KILN]],
    ["every identity at a listed domain", [HOME, ME], [...DOMAINS, "work.example", "home.example"], [ME, HOME, KILN]],
    ["the first identity that is not at webmail", [WEBMAIL, ME, HOME], DOMAINS, [ME, KILN]],
    ["a webmail identity if there is no other", [WEBMAIL], DOMAINS, [WEBMAIL, KILN]],
    ["no address at a listed webmail domain", [ME, WEBMAIL], [...DOMAINS, "gmail.com"], [ME, KILN]],
  ])("includes %s", (_, own, ownDomains, expected) => {
    expect(getMembers(configureWorld(createOfficeWorld(), { own, ownDomains }))).toEqual(expected);
  });

  test("includes the identity that writes there, and not the first one", () => {
    const world = configureWorld(createOfficeWorld(), { own: [HOME, ME], ownDomains: DOMAINS }).send({ to: KILN });
    expect(getMembers(world)).toEqual([ME, KILN]);
  });
});
