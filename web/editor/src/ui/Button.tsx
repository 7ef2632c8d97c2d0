import type { LucideIcon } from 'lucide-preact';

interface Props {
  label: string;
  icon?: LucideIcon;
  /** Shows the label beside the icon; without an icon it is always shown. */
  labelled?: boolean;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  primary?: boolean;
  class?: string;
  onClick: () => void;
}

export function Button({ label, icon: Icon, shortcut, ...props }: Props) {
  const labelled = props.labelled ?? !Icon;
  const classes = ['button', !labelled && 'icon', props.primary && 'primary', props.class];
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(' ')}
      aria-label={label}
      aria-pressed={props.pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={props.disabled}
      onClick={(event) => {
        event.stopPropagation();
        props.onClick();
      }}
    >
      {Icon && <Icon size={15} />}
      {labelled && <span>{label}</span>}
    </button>
  );
}
