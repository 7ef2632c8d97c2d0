import { X } from 'lucide-preact';
import { Button } from './Button';
import { dismiss, notices } from './notices';

export function NoticeList() {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <p key={notice.text} class={notice.lasting ? 'banner lasting' : 'banner'}>
          <span>{notice.text}</span>
          {notice.lasting && <Button label="Dismiss" icon={X} onClick={() => dismiss(notice)} />}
        </p>
      ))}
    </div>
  );
}
