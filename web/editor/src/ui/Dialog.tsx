import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './Button';
import { NoticeList } from './NoticeList';

export const openDialog = signal<
  'gallery' | 'open' | 'save' | 'export' | 'share' | 'keys' | undefined
>(undefined);

export function closeDialog(): void {
  openDialog.value = undefined;
}

interface Props {
  title: string;
  class?: string;
  children: ComponentChildren;
}

export function Dialog({ title, children, ...props }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removing, hands the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class={props.class} aria-label={title} onCancel={closeDialog}>
      <header>
        <h2>{title}</h2>
        <Button label="Close" icon={X} onClick={closeDialog} />
      </header>
      {children}
      <NoticeList />
    </dialog>
  );
}
