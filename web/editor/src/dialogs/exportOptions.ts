// The formats of `mote render`, and which of its options suit each.

export interface ExportOption {
  label: string;
  /** A flag has neither. */
  placeholder?: string;
  choices?: string[];
}

const text = (label: string, placeholder: string): ExportOption => ({ label, placeholder });

export const OPTIONS: Record<string, ExportOption> = {
  size: text('Frame size', "the scene's, as 256x256"),
  background: text('Background', "the scene's, a colour or transparent"),
  at: text('Time', 'a typical moment, in seconds'),
  duration: text('Duration', 'automatic, in seconds'),
  start: text('Start', 'automatic, in seconds'),
  fps: text('Frames a second', '30'),
  loop: { label: 'Seamless loop' },
  supersample: { label: 'Supersample', choices: ['', '2', '3', '4'] },
  premultiplied: { label: 'Premultiplied alpha' },
  quality: text('Quality', '90, from 1 to 100'),
  depth: text('Bits a channel', 'PNG: 8 or 16; EXR: 16 or 32'),
  'pixel-art': { label: 'Pixel art' },
  palette: text('Palette', 'a count, or #000,#ff004d,gold'),
  dither: { label: 'Dither', choices: ['', 'ordered', 'none'] },
  pack: { label: 'Trim and pack' },
  columns: text('Columns', 'about square'),
  padding: text('Padding', 'in pixels'),
  bleed: text('Bleed', 'in pixels'),
  'max-size': text('Largest page', '8192'),
  pivot: text('Pivot', "the origin's, as 0.5,1"),
  variants: text('Variants', '1'),
};

export interface Format {
  label: string;
  /** Follows the effect's name in the output's. */
  ending: string;
  options: string[];
  sheet?: boolean;
  needsFfmpeg?: boolean;
}

function format(
  label: string,
  ending: string,
  options: string,
  more: Partial<Format> = {},
): Format {
  return { label, ending, options: `size background supersample ${options}`.split(' '), ...more };
}

const MOVING = 'duration start fps loop';
const PIXELS = 'pixel-art palette dither';
const SHEET = `${MOVING} premultiplied ${PIXELS} pack columns padding bleed max-size pivot variants`;

export const FORMATS: Format[] = [
  format('Sprite sheet, PNG', '-sheet.png', SHEET, { sheet: true }),
  format('Sprite sheet, WebP', '-sheet.webp', SHEET, { sheet: true }),
  format('Animated GIF', '.gif', `${MOVING} ${PIXELS}`),
  format('Animated WebP', '.webp', `${MOVING} premultiplied quality ${PIXELS}`),
  format('Animated PNG', '.apng', `${MOVING} premultiplied depth ${PIXELS}`),
  format('Video, MP4', '.mp4', `${MOVING} quality`, { needsFfmpeg: true }),
  format('Video with alpha, WebM', '.webm', `${MOVING} premultiplied quality`, {
    needsFfmpeg: true,
  }),
  format('Video with alpha, ProRes', '.mov', `${MOVING} premultiplied`, { needsFfmpeg: true }),
  format('Still, PNG', '-still.png', `at premultiplied depth ${PIXELS}`),
  format('Still, EXR', '.exr', 'at depth'),
  format('Sequence, PNG', '-frames/f%04d.png', `${MOVING} premultiplied depth ${PIXELS}`),
  format('Sequence, WebP', '-frames/f%04d.webp', `${MOVING} premultiplied quality ${PIXELS}`),
  format('Sequence, EXR', '-frames/f%04d.exr', `${MOVING} depth`),
];
