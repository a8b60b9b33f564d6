# A few seconds of work for the processor. It needs only a shell, awk and the usual small tools, and checks its results.
# It runs the image's own awk and sha256sum, whose speeds differ, so give `image` to compare providers closely.
name: cpu
timeout: 5m
steps:
  - name: hash
    run: |
      dd if=/dev/zero bs=1048576 count=32 | sha256sum | grep 83ee47245398adee79bd9c0a8bc57b821e92aba10f5f9ade8a5d1fae4d8c4302
  - name: primes
    run: |
      cat > primes.awk <<'END'
      BEGIN {
        for (n = 3; n < limit; n += 2) {
          for (d = 3; d * d <= n && n % d; d += 2) ;
          if (d * d > n) odd++
        }
        print odd + 1
      }
      END
      awk -v limit=300000 -f primes.awk | grep -x 25997
  - name: parallel
    run: |
      for worker in 1 2 3 4; do awk -v limit=200000 -f primes.awk > count$worker & done
      wait
      cat count1 count2 count3 count4 | grep -cx 17984 | grep -x 4
