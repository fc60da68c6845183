import { decodePunycode } from './punycode.js';

// IDNA2008 (RFC 5891 to 5893) from the Unicode properties that JavaScript exposes. It has neither
// joining types nor bidirectional classes, so scripts stand in for those.

const letterOrDigit = /[\p{Ll}\p{Lo}\p{Lm}\p{Mn}\p{Mc}\p{Nd}-]/u;
const unstable = /\p{Changes_When_NFKC_Casefolded}/u;
/** Exceptions, old Hangul jamo, and the blocks of symbols' and musical marks. */
const disallowed =
  /[\u{302e}-\u{302f}\u{20d0}-\u{20ff}\u{640}\u{7fa}\u{3031}-\u{3035}\u{303b}\u{1100}-\u{11ff}\u{a960}-\u{a97f}\u{d7b0}-\u{d7ff}\u{1d100}-\u{1d24f}]/u;
/** Exceptions, and the characters that `brokenContext` and `joinsLegally` judge. */
const allowed = /[\u200d\u200c\u00df\u03c2\u06fd\u06fe\u0f0b\u3007\u00b7\u0375\u05f3\u05f4\u30fb]/u;
const brokenContext =
  /^[\p{M}-]|-$|^..--|(?<!l)\u00b7|\u00b7(?!l)|\u0375(?!\p{sc=Greek})|(?<!\p{sc=Hebrew})[\u05f3\u05f4]|^(?!.*[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]).*\u30fb|^(?=.*[\u0660-\u0669]).*[\u06f0-\u06f9]/u;
const betweenCursiveLetters =
  /(?<=[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}]\p{Mn}*)\u200c(?=\p{Mn}*[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}])/uy;
const rightToLeft =
  /[\u0590-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Normalisation orders marks by combining class, and a virama's lies between these two. */
function isVirama(mark: string): boolean {
  const reorders = (pair: string): boolean => pair.normalize('NFD') !== pair;
  return mark === mark.normalize('NFD') && reorders(`${mark}\u3099`) && reorders(`\u05b0${mark}`);
}

function joinsLegally(label: string): boolean {
  return [...label.matchAll(/\u200c|\u200d/g)].every(({ index }) => {
    betweenCursiveLetters.lastIndex = index;
    const previous = Array.from(label.slice(0, index)).at(-1) ?? '';
    return isVirama(previous) || betweenCursiveLetters.test(label);
  });
}

function isPermitted(character: string): boolean {
  if (allowed.test(character)) return true;
  return letterOrDigit.test(character) && !unstable.test(character) && !disallowed.test(character);
}

/** A label with a right-to-left character has no other kind of letter, and no digit first. */
function hasOneDirection(label: string): boolean {
  if (!rightToLeft.test(label)) return true;
  const letters = label.match(/\p{L}/gu) ?? [];
  return !/^[\p{Nd}\p{M}]/u.test(label) && letters.every((letter) => rightToLeft.test(letter));
}

function isValidLabel(encoded: string): boolean {
  const label = decodePunycode(encoded);
  return (
    label !== undefined &&
    label === label.normalize('NFC') &&
    Array.from(label).every(isPermitted) &&
    !brokenContext.test(label) &&
    joinsLegally(label) &&
    hasOneDirection(label)
  );
}

export function areValidLabels(labels: readonly string[]): boolean {
  return labels.every((label) => !label.startsWith('xn--') || isValidLabel(label.slice(4)));
}
