import type { PointerEventHandler, TargetedEvent, TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  class?: string;
  list?: string;
  /** Enter then makes a new line, and Ctrl+Enter commits. */
  multiline?: boolean;
  /** Long text wraps, and the field grows. */
  wraps?: boolean;
  onCommit: (text: string) => void;
  onPointerDown?: PointerEventHandler<HTMLInputElement>;
  onArrow?: (direction: number, event: KeyboardEvent) => void;
}

type Input = HTMLInputElement | HTMLTextAreaElement;

/** Keeps what is typed to itself until Enter or a change of focus; Escape takes it back. */
export function TextField({ value, onCommit, onArrow, ...props }: Props) {
  const [typed, setTyped] = useState<string>();
  const commit = (input: Input) => {
    setTyped(undefined);
    if (input.dataset.typed !== undefined && input.value !== value) onCommit(input.value);
    delete input.dataset.typed;
  };
  const shared = {
    'aria-label': props.label,
    class: props.class,
    placeholder: props.placeholder,
    spellcheck: false,
    value: typed ?? value,
    onInput: ({ currentTarget: input }: TargetedEvent<Input>) => {
      input.dataset.typed = '';
      setTyped(input.value);
    },
    onBlur: (event: TargetedEvent<Input>) => commit(event.currentTarget),
    onKeyDown: (event: TargetedKeyboardEvent<Input>) => {
      const input = event.currentTarget;
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (event.key === 'Escape') {
        delete input.dataset.typed;
        input.blur();
      } else if (event.key === 'Enter' && (!props.multiline || event.ctrlKey || event.metaKey)) {
        commit(input);
        if (!input.form) event.preventDefault();
      } else if (direction && onArrow && typed === undefined) {
        event.preventDefault();
        onArrow(direction, event);
      }
    },
  };
  if (props.multiline || props.wraps) return <textarea rows={1} {...shared} />;
  return (
    <input
      type="text"
      autocomplete="off"
      list={props.list}
      onPointerDown={props.onPointerDown}
      {...shared}
    />
  );
}
