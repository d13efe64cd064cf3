// What is offered when no true and natural sentence is known: the citation in place, and a blank for the rest.
import { CITE } from '../../../model/text/markers';
import { blank, type DraftRequest } from '../draft';
import type { Frame } from './frames';
import type { Material } from './material';

const SOFTWARE_NAME =
  /^(?:[\w.-]+\/(?=[a-z]|[^:]*:))?([\p{L}][\p{L}\d+.-]{1,24}?)(?:[,:]? (?:v|version )?\d[\d.]*|: .*)?$/u;

/** Of a data set, a law or a web page one cannot say that its authors discuss anything. */
const DISCUSSIONS =
  /^(?:|article|conference|in(?:proceedings|collection|book)|(?:mv)?book|\w*thesis|\w*report|unpublished)$/;

/** It goes on from the typed words, if there are any. */
export function stubOf({ typed = '', intent }: DraftRequest, { dossier, say }: Material): Frame {
  const { title, type = '', authors } = dossier.paper;
  const frame = (text: string, textual = false): Frame => ({
    text,
    textual,
    doubt: 1,
    grounds: [dossier.title],
  });
  if (typed.trim())
    return frame(
      `${/\s$/.test(typed) ? '' : ' '}${blank('the rest of your sentence')}${typed.includes(CITE) ? '' : ` ${CITE}`}`,
    );
  const name = /^(?:software|manual|dataset)$/.test(type) ? SOFTWARE_NAME.exec(title)?.[1] : undefined;
  if (intent === 'use')
    return frame(
      `we use ${name ?? blank('what you take from it')} ${CITE} to ${blank('what you use it for')}`,
    );
  if (intent === 'contrast')
    return frame(`unlike earlier work ${CITE}, we ${blank('how your work differs')}`);
  if (name) return frame(`${name} ${CITE} provides ${blank('what it offers')}`);
  return authors.length > 0 && DISCUSSIONS.test(type)
    ? frame(`${CITE} ${say('discuss')} ${blank('its subject')}`, true)
    : frame(`${blank('The claim that it supports')} ${CITE}`);
}
