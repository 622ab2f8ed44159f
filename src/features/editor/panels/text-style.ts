/** CodeMirror in the page's colours. */
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const RAISED = '#0c1626';

export const textStyle: Extension = [
  EditorView.theme(
    {
      '&': { height: '100%', color: 'var(--ink)', fontSize: '12px' },
      '&.cm-focused': { outline: 'none' },
      '.cm-scroller': { fontFamily: 'var(--mono)', fontWeight: '400', lineHeight: '18px' },
      '.cm-gutters': { border: 'none', backgroundColor: 'var(--shadow)', color: '#5d7188' },
      '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'rgb(111 220 255 / 6%)' },
      '.cm-selected-element': { backgroundColor: 'rgb(255 195 92 / 16%)' },
      '.cm-tooltip, .cm-panels': { border: '1px solid var(--line)', backgroundColor: RAISED },
    },
    { dark: true },
  ),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.tagName, color: 'var(--accent)' },
      {
        tag: [tags.attributeName, tags.angleBracket, tags.definitionOperator],
        color: 'var(--dim)',
      },
      { tag: tags.attributeValue, color: 'var(--good)' },
      { tag: tags.character, color: 'var(--warn)' },
      {
        tag: [tags.blockComment, tags.processingInstruction],
        color: '#74879c',
        fontStyle: 'italic',
      },
    ]),
  ),
];
