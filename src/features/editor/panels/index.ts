/** The editor's panels. Each is an element that fills the room which the shell gives it. */
import type { FileKind } from '../../../page/feature';
import { Attributes } from './attributes';
import { createCommands, type Commands } from './commands';
import { FileBar } from './file-bar';
import type { Panel, PanelHost } from './host';
import { droppedModels } from './model-drop';
import { Outline } from './outline';
import { Palette } from './palette';
import './panels.css';
import { TextPane } from './text-pane';

export type { PanelHost } from './host';

export interface EditorPanels {
  /** One line high. It also asks what to do about a file that has changed on disk. */
  readonly fileBar: Panel;
  readonly outline: Panel;
  readonly attributes: Panel;
  readonly palette: Panel;
  readonly text: TextPane;
  /** For a feature's `opens`. */
  readonly opens: FileKind;
  readonly commands: Commands;
}

/** They follow the session for as long as it lasts, so make them once for each. */
export function createPanels(host: PanelHost): EditorPanels {
  const commands = createCommands(host);
  return {
    fileBar: new FileBar(host, commands),
    outline: new Outline(host, commands),
    attributes: new Attributes(host),
    palette: new Palette(host),
    text: new TextPane(host),
    opens: droppedModels(host),
    commands,
  };
}
