import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import 'vanilla-colorful/hex-alpha-color-picker.js';
import { clamp } from '../ui/drag';
import { TextField } from '../ui/TextField';
import { fromText, toText } from './forms';
import { cssColorOf } from './probe';
import type { ValueProps } from './props';

function Picker({ color, onChange }: { color: string; onChange: (color: string) => void }) {
  const holder = useRef<HTMLDivElement>(null);
  const [picker] = useState(() => document.createElement('hex-alpha-color-picker'));
  useLayoutEffect(() => holder.current?.append(picker), [picker]);
  useLayoutEffect(() => {
    const report = () => onChange(picker.color);
    picker.color = color;
    picker.addEventListener('color-changed', report);
    return () => picker.removeEventListener('color-changed', report);
  });
  return <div ref={holder} />;
}

const PICKER_SIZE = 240;

/** Hex digits are taken for a colour with or without their #, as other programs copy them. */
const fromColorText = (text: string) =>
  /^\s*([\da-f]{6}|[\da-f]{8})\s*$/i.test(text) ? `#${text.trim()}` : fromText(text);

export function ColorField({ label, value, onChange }: ValueProps) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const [place, setPlace] = useState({ left: 0, top: 0 });
  const color = cssColorOf(value || 'black');
  return (
    <span class="field color">
      <button
        type="button"
        class="swatch"
        aria-label={`Pick ${label}`}
        style={{ '--color': value ? color : 'transparent' }}
        popovertarget={id}
        onClick={({ currentTarget }) => {
          const { left, top, bottom } = currentTarget.getBoundingClientRect();
          setPlace({
            left: clamp(left, 0, innerWidth - PICKER_SIZE),
            top: bottom + PICKER_SIZE < innerHeight ? bottom + 8 : top - PICKER_SIZE,
          });
        }}
      />
      <TextField
        label={label}
        placeholder="auto"
        value={toText(value)}
        onCommit={(text) => onChange(fromColorText(text))}
      />
      <div
        id={id}
        class="picker"
        popover="auto"
        style={place}
        onToggle={(event) => setOpen(event.newState === 'open')}
      >
        {open && <Picker color={color} onChange={onChange} />}
      </div>
    </span>
  );
}
