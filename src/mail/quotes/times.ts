// Date and time patterns of attribution lines, with the digits of any script.
const TIME = /(?<![\p{Nd}.:])\p{Nd}{1,2}(?:[:h時]\p{Nd}{2}|\.\p{Nd}{2}(?![.\p{Nd}]))/u;
const DAY = /(?<![\p{Nd}.])\p{Nd}{4}(?!\p{Nd})|\p{Nd}[/.-] ?\p{Nd}{1,2}[/.-] ?\p{Nd}{2}/u;

export function hasDateAndTime(text: string): boolean {
  return text.length < 300 && TIME.test(text) && DAY.test(text);
}
