// Everyone here is invented. Robin Vale manages restoration projects at a firm of stonemasons.

export const WORK = { address: "robin@stoneworks.example", name: "Robin Vale" };
export const HOME = { address: "robin.vale@home.example", name: "Robin Vale" };

export const ODILE = "Odile Marchand <odile.marchand@county.example>";
export const TOM = "Tom Okafor <tom@stoneworks.example>";
export const PRIYA = "Priya Nair <priya@stoneworks.example>";
export const MARCUS = "Marcus Bell <marcus@stoneworks.example>";
export const INES = "Inês Carvalho <ines@stoneworks.example>";
export const HELEN = "Helen Whitlock <helen@stoneworks.example>";
export const DANA_REYES = "Dana Reyes <dana.reyes@ledger.example>";
export const DANA_REED = "Dana Reed <dana.reed@haulage.example>";
export const AMARA = "Amara Diallo <amara@architects.example>";
export const FELIX = "Felix Hartley <f.hartley@diocese.example>";
export const NOOR = "Noor Haddad <noor@chambers.example>";
export const SAM_BEFORE = "Sam Lindqvist <sam.lindqvist@geotest.example>";
export const SAM = "Sam Lindqvist <sam@bedrock.example>";
export const VICTOR = "Victor Hale <victor@scaffold.example>";
export const GRACE = "Grace Kimani <grace@scaffold.example>";
export const GRACE_TAN = "Grace Tan <grace.tan@ledger.example>";
export const OWEN = "Owen Pryce <owen@pointers.example>";
export const CORA = "Cora Lenz <cora@surveyors.example>";
export const IDA = "Ida Brennan <ida@limeworks.example>";
export const LEON = "Leon Fisk <leon@limeworks.example>";
export const RUTH = "Ruth Amsel <ruth@limeworks.example>";
export const JOERG = "Jörg Steinbach <steinbach@saegewerk.example>";
export const CAMILLE = "Camille Fournier <camille@atelier-vitrail.example>";
export const LUCIA = "Lucía Ortega <lucia@marmoles.example>";
export const YUKI = "田中 由紀 <tanaka@teien.example>";
export const MAYA = "Maya Vale <maya@home.example>";
export const JONAS = "Jonas Weber <jonas@post.example>";
export const BEA = "Bea Thornton <bea@post.example>";
export const KIT = "Kit Alvarez <kit@mailbox.example>";
