// Invented message bodies for the analysis digests. To cover more behaviour, add a group: editing a group resets its
// baseline, which hides any change of its output in the same commit.

const JO = "Jo Doe <jo@example.org>";
const AL = "Al Roe <al@example.org>";
const TEXT = "Hi Odile,\nthe quarry permit came.";
const QUOTED_TEXT = "Could you survey the granite bed?";

const PROSE = [
  "Dear Ms Marchand,\nwe're re-surveying 12 plots (no. 4711-B) for €3,500.50; see https://maps.example/a?b=1 today!",
  "Odile, Tom and Priya: the invoices, the invoice and the INVOICING are late late late late late late late late.",
  "Good morning all,\nplease ask Maria Lopes, maria@tiles.example, or Bo <bo@tiles.example>.\n\nThanks,\nRobin",
  "Write to a@one.example, b@two.example, c@three.example or d@four.example (Dee Fox).",
  "Write to a@one.example, b@two.example, c@three.example, d@four.example or e@five.example.",
  "Sehr geehrte Frau Marchand,\ndie Sägeblätter für die Straße sind da.\n\nViele Grüße\nRobin",
  "Bonjour Odile,\nl'œuvre et les vitraux de la façade sont prêts.\n\nCordialement,\nRobin",
  "Hola Odile:\n¿llegó el pedido de mármol?\n\nUn saludo,\nRobin",
  "Olá Odile,\na licença não chegou.\n\nCumprimentos,\nRobin",
  "Gentile Odile,\nla qualità è ottima.\n\nCordiali saluti,\nRobin",
  "Beste Odile,\nde vergunning is geïnd.\n\nMet vriendelijke groet,\nRobin",
  "Hej Odile,\nblåbær på Ærø, og þak við Đakovo.\n\nMed venlig hilsen\nRobin",
  "Cześć Odile,\nŁucja wysłała żwir.\n\nPozdrawiam,\nRobin",
  "Merhaba Odile,\nİstanbul'da ışık yok.\n\nSaygılarımla,\nRobin",
  "Chào Odile,\ngiấy phép đã đến.\n\nTrân trọng,\nRobin",
  "Здравствуйте, Одиль!\nРазрешение ещё не пришло.\n\nС уважением,\nРобин",
  "Здраво Јоване,\nЉиљана је послала шљунак.",
  "Γεια σου Οντίλ,\nη άδεια της οδού ήρθε.\n\nΜε εκτίμηση,\nΡόμπιν",
  "שלום אודיל,\nהָרִשָּׁיוֹן הגיע.\n\nבברכה,\nרובין",
  "مرحبا أوديل،\nوَصَلَت الرخصـــة إلى یک مكتبة.\n\nمع خالص التحية،\nسمير",
  "नमस्ते ओडिल,\nअनुमति आ गई है।",
  "오딜 님, 안녕하세요.\n허가증이 도착했습니다.\n\n김민수 드림",
  // Intl.Segmenter's dictionaries depend on the ICU version, so these use only common words.
  "田中様\n会議 資料 コンピューター\n\nよろしくお願いいたします。\n山田",
  "王先生，你好：\n今天天气",
  "สวัสดี\nภาษาไทย",
  `Ｆｕｌｌ ｗｉｄｔｈ ﬁle e\u0301te\u0301 zero\u200bwidth no\u00a0break 🙂 ${"x".repeat(40)} ${"y".repeat(41)}`,
  "",
];

const ATTRIBUTIONS = [
  `On Tue, Mar 3, 2026 at 10:15 AM ${JO} wrote:`,
  "On Tue, Mar 3, 2026 at 10:15\u202fAM Jo Doe <\njo@example.org> wrote:",
  "On 3/3/26 10:15, Odile Marchand wrote:",
  "Odile Marchand <odile@county.example> wrote:",
  `---- On Tue, 3 Mar 2026 10:15:00 +0530 ${JO} wrote ----`,
  `Quoting ${JO}:`,
  `* ${JO} [2026-03-03 10:15]:`,
  'Am 03.03.2026 um 10:15 schrieb "Marchand, Odile" <odile@county.example>:',
  `Le mar. 3 mars 2026 à 10:15, ${JO} a écrit\u00a0:`,
  "El mar, 3 mar 2026 a las 10:15, Jo Doe (<jo@example.org>) escribió:",
  `Op 03/03/2026 10:15 heeft ${JO} geschreven:`,
  `ti 3. maaliskuuta 2026 klo 10.15 ${JO} kirjoitti:`,
  `вт, 3 мар. 2026 г. в 10:15, ${JO}:`,
  `Στις Τρί 3 Μαρ 2026 στις 10:15 π.μ., ο/η ${JO} έγραψε:`,
  `في الثلاثاء، 3 مارس 2026 في 10:15 ص، كتب ${JO}:`,
  `2026년 3월 3일 (화) 오전 10:15, ${JO}님이 작성:`,
  `${JO} 于2026年3月3日周二 10:15写道：`,
  `2026年3月3日(火) 10:15 ${JO}:`,
  `Jumanne, 3 Mac 2026 saa 10:15 ${JO} aliandika:`,
  "On the whole, this is what Jo wrote:",
];

const HEADER_BLOCKS = [
  `-----Original Message-----\nFrom: Marchand, Odile [mailto:odile@county.example]\nSent: Tuesday\nTo: ${AL}\nSubject: x`,
  `-------- Forwarded Message --------\nSubject: x\nDate: 3 March 2026\nFrom: ${JO}\nTo: ${AL}`,
  `Begin forwarded message:\n\n> From: ${JO}\n> Subject: x\n>\n> one\ntwo\n> three`,
  `________________\nVon: ${JO}\nGesendet: Dienstag\nAn: ${AL}\nBetreff: x`,
  `*De:* ${JO}\n*Enviado el:* martes\n*Para:* Al Roe\n<al@example.org>\n*Asunto:* x`,
  `差出人： ${JO}\n送信日時： 2026年3月3日 10:15\n宛先： ${AL}\n件名： x`,
  `Kutoka: ${JO}\nImetumwa: 3/3/2026 10:15\nKwa: ${AL}\nMada: x`,
  `---- Forwarded Message ---- From: ${JO}To: ${AL}Sent: TuesdaySubject: x`,
  "\tJo Doe/PAR/Acme@Acme\n\tSent by: Bo Poe\n\t03/03/26 10:15 AM\nTo: Al Roe/PAR/Acme@Acme\ncc: Ida Noe@Acme\nSubject: x",
  "------- Forwarded by Sam Lee/PAR/Acme on 03/04/2026 \n08:17 AM -------\nFrom: Jo Doe on 03/03/2026 10:15 AM\nTo: Al Roe",
  "From: Lyon\nTo: Turin\nDate: 3 March 10:15",
  "> Which map?\nThe old one.\n>> When?",
];

const BANNERS = [
  "CAUTION: This email originated from outside of the company. Do not click links.\n",
  "[EXTERNAL]",
  "This Message Is From an Untrusted Sender\nYou have not written to them before.\n",
  "ACHTUNG: Diese E-Mail stammt von einem externen Absender.\nÖffnen Sie keine Anhänge.\n",
  "Vous ne recevez pas souvent de courriers de jo@example.org. Pourquoi <https://aka.ms/LearnAboutSenderIdentification>\n",
  "TAHADHARI: Barua pepe hii imetoka nje ya shirika. Usibofye viungo usivyovitambua kamwe.\n",
  "ZjQcmQRYFpfptBannerStart\nBe careful\n\nReport\nZjQcmQRYFpfptBannerEnd\n",
  "URGENT: the outside wall has a crack.\n",
];

const SIGNATURES = [
  "-- \nSam Lee\nAcme Stone\nsam@acme.example",
  "Best regards,\nSam Lee\nAcme Stone",
  "Sam Lee\nsam@acme.example\n(555) 010-0199",
  "----------------\nLOGO\nSam Lee\nSurveyor\nt. 555-010-0199",
  "Lugupidamisega\nSam Lee\nAcme OÜ\n+372 5555 0100",
  "Sent from my iPhone",
  "Envoyé à partir de Outlook pour iOS",
  "____________\nstone mailing list\nstone@lists.example",
  "Kind regards,\nSam Lee\n\nThis message is private and meant only for the person named above. Please tell us if that is not you.",
  "Diese E-Mail ist vertraulich. Wenn Sie sie irrtümlich erhalten haben, löschen Sie sie bitte.",
  "DISCLAIMER: What you read here is privileged, and solely for the person to whom we sent it.",
  "Thanks,\nSam\n\nP.S. The permit is confidential, and it came by mistake. Please delete the copy.",
  "Please call the surveyor:\n\nJo Doe\nAcme Stone\n+44 20 0000 0000",
];

export const TEXT_BODIES: Record<string, string[]> = {
  prose: PROSE,
  attributions: ATTRIBUTIONS.flatMap((line) => ["> ", ""].map((mark) => `${TEXT}\n\n${line}\n\n${mark}${QUOTED_TEXT}`)),
  quotedHeaders: HEADER_BLOCKS.map((block) => `${TEXT}\n\n${block}\n\n${QUOTED_TEXT}`),
  banners: BANNERS.map((banner) => `${banner}\n${TEXT}`),
  signatures: SIGNATURES.map((signature) => `${TEXT}\n\n${signature}`),
  inlinePgp: [
    "-----BEGIN PGP MESSAGE-----\n\nabc\n-----END PGP MESSAGE-----",
    `-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n${TEXT}\n- -- \nSam\n-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----`,
  ],
};

export const HTML_BODIES = [
  "<head><title>Title</title><style>p{color:red}</style><script>hidden()</script></head><p>Hi&nbsp;<b>O</b>dile,</p><p>gr&ouml;&#223;er &amp; wider",
  '<p>Hi Odile</p><div class="moz-signature">Sam Lee<br>Acme</div><div class="moz-cite-prefix">On 3/3/26 10:15, Jo Doe wrote:<br></div><blockquote type="cite"><pre>granite\nslate</pre></blockquote>',
  '<div class="moz-forward-container">Look<br><br>-------- Forwarded Message --------<table class="moz-email-headers-table"><tr><th>From: </th><td>Jo Doe <a>&lt;jo@example.org&gt;</a></td></tr><tr><th>To: </th><td>al@example.org</td></tr></table><br>granite</div>',
  '<div>Yes</div><div class="gmail_quote"><div class="gmail_attr">On Tue, Mar 3, 2026 Jo Doe wrote:</div><blockquote class="gmail_quote">granite</blockquote></div>',
  '<div>Yes</div><hr><div id="divRplyFwdMsg"><b>From:</b> Jo Doe<br><b>Sent:</b> Tuesday<br><b>To:</b> Al Roe<br><b>Subject:</b> x</div><div>granite</div>',
  '<blockquote>Indented</blockquote><ul><li>one<li>two</ul><img alt="logo" src="cid:1"><a href="mailto:bo@tiles.example">Bo</a><!-- comment --><div style="display:none">preview</div>',
];

export const BOUNCE_BODIES = [
  "These failed:\n\n  jo@example.org\n    Unrouteable address\n  al@example.org\n    mailbox is full",
  "I have given up.\n\n<jo@example.org>:\nSorry, no mailbox here by that name. (#5.1.1)",
  "Your message wasn't delivered to jo@example.org because the address couldn't be found.",
  "Delivery is delayed.\n\n  jo@example.org\n    host not found",
  "<jo@example.org>:\nRefused.\n\n--- Below this line is a copy of the message.\n\nThat user does not exist.",
  "The group jo@example.org may not exist, or you may not post to it.",
  "Ihre Nachricht wurde nicht zugestellt.\n\njo@example.org\nDer Empfänger ist unbekannt.",
  "Адрес jo@example.org не существует.",
  "jo@example.org: la dirección no existe o el buzón está lleno.",
];
