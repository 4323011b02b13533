import * as people from "./people.ts";
import type { Topic } from "./topics.ts";

export const MULTILINGUAL_TOPICS: Topic[] = [
  {
    to: [people.JOERG],
    cc: [people.MARCUS],
    messageCount: 8,
    daysAgoRange: [270, 14],
    greetings: ["Hallo Jörg,", "Lieber Jörg,"],
    subjects: ["Sägeblätter", "Wartung der Brückensäge", "Angebot für Ersatzteile"],
    sentences: [
      "Wir brauchen vier neue Sägeblätter für die Brückensäge.",
      "Kannst du mir ein Angebot für die Ersatzteile schicken?",
      "Die Wartung der Säge wäre uns im nächsten Monat am liebsten.",
    ],
    replies: ["Das Angebot kommt morgen. Die Lieferzeit beträgt zwei Wochen."],
    closing: "Viele Grüße\nRobin",
  },
  {
    to: [people.CAMILLE],
    messageCount: 8,
    daysAgoRange: [210, 11],
    greetings: ["Bonjour Camille,", "Chère Camille,"],
    subjects: ["Vitraux de la rosace", "Devis pour les vitraux", "Dépose des panneaux"],
    sentences: [
      "Les meneaux de la rosace sont prêts à recevoir les vitraux.",
      "Pourriez-vous m'envoyer le devis pour la restauration des panneaux ?",
      "La dépose des vitraux peut commencer dès lundi.",
    ],
    replies: ["Merci Robin. Les panneaux quitteront l'atelier jeudi."],
    closing: "Bien cordialement,\nRobin",
  },
  {
    to: [people.LUCIA],
    cc: [people.INES],
    messageCount: 8,
    daysAgoRange: [300, 18],
    greetings: ["Hola Lucía:", "Estimada Lucía:"],
    subjects: ["Pedido de mármol", "Muestras de mármol blanco", "Envío de las losas"],
    sentences: [
      "Queremos hacer un pedido de cuarenta losas de mármol blanco.",
      "¿Podrías mandarnos muestras con el acabado pulido?",
      "El envío llegó bien, pero dos losas tienen una esquina rota.",
    ],
    replies: ["Las muestras salen mañana de Almería."],
    closing: "Un saludo,\nRobin",
  },
  {
    to: [people.YUKI],
    messageCount: 7,
    daysAgoRange: [190, 13],
    greetings: ["田中様", "田中さん"],
    subjects: ["石灯籠の件", "庭園の飛び石について", "石灯籠のお見積もり"],
    sentences: [
      "日本庭園に置く石灯籠の図面をお送りします。",
      "飛び石には御影石を使いたいと考えております。",
      "石灯籠のお見積もりをご確認いただけますでしょうか。",
    ],
    replies: ["ご連絡ありがとうございます。図面を確認いたしました。"],
    closing: "よろしくお願いいたします。\nロビン",
  },
];
