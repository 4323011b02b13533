import { describe, expect, test } from "vitest";
import { MIN_DELEGATOR_MESSAGE_COUNT } from "../../../src/engine/contacts/delegation.ts";
import { MIN_JOINT_MESSAGE_COUNT } from "../../../src/engine/contacts/joining/shared-cards.ts";
import { DAY, ME, NOW, ODILE, World } from "./world.ts";

describe("a card with two addresses", () => {
  const [first, second] = ["edda@post.example", "jon@reis.example"];
  function createCardWorld(addresses = [first, second]) {
    const world = new World();
    world.knowledge.cards = [{ name: "Pia Reis", nickname: "", addresses }];
    return world;
  }
  const sendToBoth = (times) => createCardWorld().send({ to: `${first}, ${second}`, times, daysAgo: 20 });
  const isOnePerson = (world) => world.directory.isSamePerson(first, second);

  test("is two people from the minimum count of joint messages on", () => {
    expect(isOnePerson(sendToBoth(MIN_JOINT_MESSAGE_COUNT - 1))).toBe(true);
    expect(sendToBoth(MIN_JOINT_MESSAGE_COUNT).rank({ addressed: [first] })).toEqual([second]);
  });

  test("is two people only while most messages to one address are joint ones", () => {
    const sendSeparately = (times) => sendToBoth(4).send({ to: first, times: 9 }).send({ to: second, times });
    expect([isOnePerson(sendSeparately(3)), isOnePerson(sendSeparately(4))]).toEqual([false, true]);
  });

  test.each([
    ["Edda Reis", "Jon Reis", false],
    ["Edda Voigt", "Jon Reis", false],
    ["Edda Voigt", "Edda Reis", true],
    ["Edda Voigt", "Reis Pottery", true],
  ])("with mail from '%s' and '%s' is one person: %s", (firstName, secondName, expected) => {
    const world = createCardWorld()
      .receive({ from: `${firstName} <${first}>` })
      .receive({ from: `${secondName} <${second}>` });
    expect(isOnePerson(world)).toBe(expected);
  });

  test("is not merged through a third address, but by the user's join", () => {
    const world = createCardWorld(["a@post.example", first, second]).send({ to: `${first}, ${second}`, times: 5 });
    expect(isOnePerson(world)).toBe(false);
    world.knowledge.joins = [[first, second]];
    expect(isOnePerson(world)).toBe(true);
  });
});

describe("a move to an address without a display name", () => {
  const oldAddress = "jr@old.example";
  const createOldWorld = () => new World().send({ to: `Jon Reis <${oldAddress}>`, times: 20, every: 3, daysAgo: 40 });
  const createMovedWorld = (to, times = 3) => createOldWorld().send({ to, times, daysAgo: 5 });
  /** Queries both directions, each on a new directory. */
  const isJoined = (world, address) => [
    world.directory.isSamePerson(oldAddress, address),
    world.directory.isSamePerson(address, oldAddress),
  ];

  test.each(["jon.reis", "jonreis7", "j.reis", "jreis", "reis_jon", "reisj"])("is detected for %s@", (localPart) => {
    const address = `${localPart}@new.example`;
    const world = createMovedWorld(address);
    expect(isJoined(world, address)).toEqual([true, true]);
    expect(world.advise({ typed: "jon" }).chips).toMatchObject([{ address, name: "Jon Reis" }]);
  });

  test.each(["jon", "reis", "jonr"])("is detected for %s@ only after a bounce or an announcement", (localPart) => {
    const address = `${localPart}@new.example`;
    expect(isJoined(createMovedWorld(address), address)).toEqual([false, false]);
    const bounced = createMovedWorld(address);
    bounced.knowledge.bounces = { [oldAddress]: NOW - 10 * DAY };
    expect(isJoined(bounced, address)).toEqual([true, true]);
    const announced = createMovedWorld(address).receive({ from: oldAddress, body: `Use ${address} now.`, daysAgo: 39 });
    expect(isJoined(announced, address)).toEqual([true, true]);
    announced.receive({ from: `Jon Reis <${address}>` });
    expect(isJoined(announced, address)).toEqual([true, true]);
  });

  const address = "j.reis@new.example";
  test.each([
    ["there are too few messages", () => createMovedWorld(address, 2)],
    ["the old address is still in use", () => createMovedWorld(address).send({ to: oldAddress, times: 3 })],
    ["the new address has another name", () => createMovedWorld(address).receive({ from: `Jana Reis <${address}>` })],
    [
      "it fits two people",
      () => createMovedWorld(address).send({ to: "Jana Reis <ja@old.example>", times: 9, daysAgo: 40 }),
    ],
    [
      "the user has only answered it",
      () =>
        createOldWorld().receive({ from: address, daysAgo: 20 }).send({ to: address, subject: "Re: Bank", times: 9 }),
    ],
  ])("is not detected if %s", (_, createWorld) => {
    expect(isJoined(createWorld(), address)).toEqual([false, false]);
  });
});

describe("an author in Sent", () => {
  const address = "office@other.example";
  const createWorld = (name, messageCount = MIN_DELEGATOR_MESSAGE_COUNT) =>
    new World()
      .send({ from: `Mara Quist <${ME}>`, to: `${name} <${address}>`, times: messageCount - 1 })
      .receive({ from: `${name} <${address}>` })
      .send({ from: `${name} <${address}>`, to: ODILE, times: 30 });

  test.each(["Edda Voigt", "Edda Quist"])("is a contact if the user sends on behalf of %s", (name) => {
    expect(createWorld(name).rank({ body: "Hi Edda,\nyour tickets." })[0]).toBe(address);
  });

  test.each(["Mara Quist", "Quist, Mara", "Mara Voigt"])("is a former address under the name %s", (name) => {
    expect(createWorld(`"${name}"`).directory.isOwn(address)).toBe(true);
  });

  test("is a former address under any name if the user has exchanged too few messages with it", () => {
    expect(createWorld("Kiln Shop", MIN_DELEGATOR_MESSAGE_COUNT - 1).directory.isOwn(address)).toBe(true);
  });
});
