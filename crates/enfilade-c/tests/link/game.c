// A game that uses Enfilade, and prints what its own maths gives.
#include <enfilade.h>
#include <math.h>
#include <stdio.h>

#ifdef OTHER
int OTHER(void);
#endif

int main(void) {
  volatile double eight = 8;
  EnfHistory *history;
  if (enf_history_new(&history) != ENF_OK || enf_history_free(history) != ENF_OK) return 1;
#ifdef OTHER
  if (!OTHER()) return 1;
#endif
  printf("%g %g\n", cbrt(eight), fmod(eight, 3));
  return 0;
}
