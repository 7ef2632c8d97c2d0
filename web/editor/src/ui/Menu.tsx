import type { LucideIcon } from 'lucide-preact';

export interface Option {
  value: string;
  label: string;
  help?: string;
}

interface Props {
  label: string;
  options: Option[];
  /** Without one, the menu is a list of actions. */
  value?: string;
  /** Shown in place of the chosen option. */
  icon?: LucideIcon;
  onChange: (value: string) => void;
}

export function Menu({ label, options, value, icon: Icon, onChange }: Props) {
  const known = options.some((option) => option.value === value);
  const select = (
    <select
      aria-label={label}
      title={label}
      value={value ?? ''}
      onChange={({ currentTarget: menu }) => {
        const picked = menu.value;
        menu.value = value ?? '';
        onChange(picked);
      }}
    >
      {!known && (
        <option value={value ?? ''} disabled>
          {value ?? label}
        </option>
      )}
      {options.map((option) => (
        <option key={option.value} value={option.value} title={option.help}>
          {option.label}
        </option>
      ))}
    </select>
  );
  if (!Icon) return select;
  return (
    <span class="button icon menu">
      <Icon size={15} />
      {select}
    </span>
  );
}
