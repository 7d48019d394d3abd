export function PrintButton() {
  return (
    <button type="button" class="primary" onClick={() => print()}>
      Print
    </button>
  );
}
