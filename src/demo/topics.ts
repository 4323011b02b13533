import * as people from "./people.ts";

/** A recurring topic with fixed recipients, from which sent messages are generated. */
export interface Topic {
  to: string[];
  cc?: string[];
  /** Whether the sender is the private identity. */
  usesHomeIdentity?: boolean;
  /** Number of messages, distributed evenly over `daysAgoRange`. */
  messageCount: number;
  daysAgoRange: [oldest: number, newest: number];
  greetings: string[];
  subjects: string[];
  sentences: string[];
  /** Reply bodies of the first recipient, who replies to every third message. */
  replies: string[];
  closing?: string;
}

const CORES = {
  greetings: ["Hi Sam,", "Sam,"],
  subjects: ["Core samples", "Lab results", "Frost test on bed 4"],
  sentences: [
    "Six core samples from the new bed are on their way to your lab.",
    "Could you run the porosity and frost resistance tests?",
    "The compressive strength looks lower than in the last borehole.",
    "We need the lab report before we cut any more of that bed.",
  ],
  replies: ["The cores have arrived. Results in about ten days."],
};

const SCAFFOLD = {
  subjects: ["Scaffold for the tower", "Scaffold inspection", "Extra lift"],
  sentences: [
    "We need one more lift of scaffold on the west side of the tower.",
    "The scaffold inspection tag has run out.",
    "Can the hoist and the netting stay up for another fortnight?",
  ],
  replies: ["I can send two scaffolders first thing."],
};

export const ENGLISH_TOPICS: Topic[] = [
  {
    to: [people.ODILE],
    cc: [people.TOM],
    messageCount: 22,
    daysAgoRange: [330, 3],
    greetings: ["Hi Odile,", "Dear Odile,", "Odile,"],
    subjects: ["Quarry permit", "Blasting hours", "Permit renewal", "Groundwater survey", "Planning committee date"],
    sentences: [
      "The quarry permit runs out in the spring, and we would like to renew it early.",
      "I have added the noise and dust readings to the permit application.",
      "Does the county need a new groundwater survey for the north face of the quarry?",
      "We can limit blasting to weekday mornings if that helps with the planning committee.",
      "The ecologist found no nesting falcons on the quarry face this year.",
      "Could you confirm when the public consultation closes?",
      "The restoration plan for the old pit now includes the wetland that you asked for.",
    ],
    replies: ["Thank you. The application goes to the committee next month.", "We still need the signed site plan."],
  },
  {
    to: [people.DANA_REYES],
    messageCount: 20,
    daysAgoRange: [360, 2],
    greetings: ["Hi Dana,", "Dana,", "Hello Dana,"],
    subjects: ["Invoices for last month", "VAT return", "Payroll", "Quarterly budget", "Cash flow forecast"],
    sentences: [
      "Here are last month's invoices and receipts for the accounts.",
      "Can we reclaim the VAT on the new compressor in this quarter's return?",
      "The payroll needs to include the overtime and the new salary figures.",
      "Two invoices are sixty days overdue, which hurts the cash flow forecast.",
      "Please check the budget figures before they go to the bank.",
      "The auditors want the ledger and the tax statement by Friday.",
    ],
    replies: ["All booked. The balance sheet follows on Monday.", "One receipt is missing; the rest adds up."],
  },
  {
    to: [people.DANA_REED],
    messageCount: 24,
    daysAgoRange: [340, 5],
    greetings: ["Hi Dana,", "Morning Dana,"],
    subjects: ["Lorry for Thursday", "Pallet collection", "Delivery slot", "Crane lorry"],
    sentences: [
      "We have nine pallets of sandstone ready for collection at the yard.",
      "Can you send the flatbed lorry with the crane? The load is about eleven tonnes.",
      "The lane is narrow, so the driver should come in by the east gate.",
      "Any delivery slot before ten suits the forklift.",
      "The empty pallets and straps can go back on the same lorry.",
    ],
    replies: ["The lorry is booked. The driver will ring when he is an hour away."],
  },
  {
    to: [people.PRIYA, people.MARCUS, people.INES],
    messageCount: 28,
    daysAgoRange: [200, 1],
    greetings: ["Hi all,", "Morning team,", "Hello everyone,"],
    subjects: ["Weekly site meeting", "Rota for next week", "Toolbox talk", "Site meeting notes"],
    sentences: [
      "The weekly site meeting is on Monday at eight, in the workshop.",
      "Here is the crew rota for next week; tell me if you need to swap a shift.",
      "The agenda is safety, the schedule and who takes the van.",
      "This week's toolbox talk is on masks and lifting.",
      "Please hand in your timesheets before the meeting.",
    ],
    replies: ["Fine by me. I can take the early shift.", "Could we add the broken mixer to the agenda?"],
  },
  {
    to: [people.AMARA],
    cc: [people.FELIX, people.HELEN],
    messageCount: 18,
    daysAgoRange: [240, 5],
    greetings: ["Dear Amara,", "Hi Amara,"],
    subjects: ["St Aldric's: parapet drawings", "Cathedral cloister", "Lime mortar sample", "Gargoyle repairs"],
    sentences: [
      "The cathedral parapet is in a worse state than the drawings show.",
      "A lime mortar sample panel is ready in the cloister for your approval.",
      "Two of the gargoyles can be pinned, but the third must be carved anew.",
      "Could you send the revised elevation of the south transept?",
      "The dean asks whether the nave can stay open during the repointing.",
    ],
    replies: ["Revised drawings tomorrow. Keep as much of the old carving as you can."],
  },
  {
    to: [people.TOM],
    messageCount: 16,
    daysAgoRange: [300, 4],
    greetings: ["Tom,", "Hi Tom,"],
    subjects: ["Excavator service", "Block stock", "Pump in the lower pit", "Diesel"],
    sentences: [
      "The excavator is due for its service, and the hydraulic hose is weeping again.",
      "How many blocks of the buff stone do we have in stock?",
      "The pump in the lower pit stopped overnight.",
      "I have ordered diesel and two sets of bucket teeth.",
    ],
    replies: ["The fitter comes on Wednesday.", "Fourteen blocks, three of them cracked."],
  },
  {
    to: [people.PRIYA],
    messageCount: 9,
    daysAgoRange: [180, 8],
    greetings: ["Hi Priya,", "Priya,"],
    subjects: ["Apprentices", "Carving course", "College assessment"],
    sentences: [
      "Both apprentices have their college assessment next month.",
      "Would you teach the letter carving course again?",
      "We have five applications for the apprenticeship; shall we interview together?",
    ],
    replies: ["Gladly. They will need their own chisels."],
  },
  {
    to: [people.NOOR],
    cc: [people.HELEN],
    messageCount: 9,
    daysAgoRange: [280, 21],
    greetings: ["Dear Noor,", "Hello Noor,"],
    subjects: ["Contract review", "Lease of the yard", "Liability clause"],
    sentences: [
      "Could you look over the liability clause in this contract before we sign?",
      "The landlord wants to change the break clause in the lease.",
      "Is the indemnity wording in the subcontract enforceable?",
    ],
    replies: ["Do not sign yet. My comments on the clause are on their way."],
  },
  // Address change: many messages to Sam's old address, and a few to the new one.
  { ...CORES, to: [people.SAM_BEFORE], messageCount: 20, daysAgoRange: [420, 70] },
  { ...CORES, to: [people.SAM], messageCount: 3, daysAgoRange: [35, 6] },
  // Bounce: Victor's address is invalid, and later messages go to Grace.
  { ...SCAFFOLD, to: [people.VICTOR], greetings: ["Hi Victor,"], messageCount: 10, daysAgoRange: [260, 25] },
  { ...SCAFFOLD, to: [people.GRACE], greetings: ["Hi Grace,"], messageCount: 2, daysAgoRange: [22, 12] },
  {
    to: [people.MAYA],
    usesHomeIdentity: true,
    messageCount: 12,
    daysAgoRange: [350, 6],
    greetings: ["Hi Maya,", "Hey sis,"],
    subjects: ["Mum's birthday", "Sunday lunch", "Holiday cottage"],
    sentences: [
      "Shall we share a present for Mum's birthday? I will bake the cake.",
      "Come for lunch on Sunday, and bring the kids.",
      "The cottage by the sea is free in the school holidays.",
      "Dad has found the old photo albums.",
    ],
    replies: ["Lovely! Count us in."],
    closing: "Love,\nRobin",
  },
  {
    to: [people.JONAS, people.BEA, people.KIT],
    usesHomeIdentity: true,
    messageCount: 12,
    daysAgoRange: [320, 9],
    greetings: ["Hi all,", "Hello climbers,"],
    subjects: ["Climbing on Saturday", "Bouldering night", "Trip to the crag"],
    sentences: [
      "Who is up for climbing on Saturday? The forecast is dry.",
      "I will bring the rope and a spare harness.",
      "If it rains we can go bouldering, and to the pub afterwards.",
    ],
    replies: ["I'm in, and I can drive."],
    closing: "Cheers,\nRobin",
  },
];
