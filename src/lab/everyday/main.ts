// `npm run evaluate:everyday`: lists the warnings on ordinary drafts, all of which are correctly addressed.
import { formatTable } from "../table.ts";
import { checkEverydayDrafts } from "./check.ts";

const results = await checkEverydayDrafts();
const rows = results.flatMap(({ mailbox, description, warnings }) =>
  warnings.map(({ message, stops }) => [mailbox, description, message, stops ? "stop" : "hint"]),
);
const warned = results.filter(({ warnings }) => warnings.length > 0);
const stopped = warned.filter(({ warnings }) => warnings.some(({ stops }) => stops));
console.log(formatTable([["Mailbox", "Draft", "Warning", "Severity"], ...rows]));
console.log(`\n${results.length} drafts: ${warned.length} warned, of which ${stopped.length} stopped.`);
