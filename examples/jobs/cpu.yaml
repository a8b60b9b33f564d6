# A few seconds of work for the processor. It needs only a shell, awk and the usual small tools, and checks its results.
name: cpu
timeout: 5m
steps:
  - name: hash
    run: |
      head -c 268435456 /dev/zero | sha256sum | grep a6d72ac7690f53be6ae46ba88506bd97302a093f7108472bd9efc3cefda06484
  - name: primes
    run: |
      awk 'BEGIN {
        for (n = 3; n < 100000; n += 2) {
          for (d = 3; d * d <= n && n % d; d += 2) ;
          if (d * d > n) odd++
        }
        print odd + 1
      }' | grep -x 9592
  - name: parallel
    run: |
      for worker in 1 2 3 4; do head -c 134217728 /dev/zero | sha256sum > sum$worker & done
      wait
      cat sum1 sum2 sum3 sum4 | grep -c 254bcc3fc4f27172636df4bf32de9f107f620d559b20d760197e452b97453917 | grep -x 4
