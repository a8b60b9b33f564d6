# A few seconds of work for the disk. It needs only a shell and the usual small tools, and checks its results.
name: disk
timeout: 5m
steps:
  - name: write
    run: |
      set -e
      # Random bytes, so that no layer can compress them or skip them.
      dd if=/dev/urandom of=block bs=1048576 count=16
      for n in 1 2 3 4 5 6 7 8; do dd if=block of=large$n bs=1048576 conv=fsync; done
  - name: copy
    run: |
      set -e
      for n in 1 2 3 4 5 6 7 8; do dd if=large$n of=copy$n bs=1048576 conv=fsync; done
      cmp block copy8
      rm block large* copy*
  - name: small-files
    run: |
      set -e
      mkdir tree
      n=0
      while [ $n -lt 300 ]; do echo $n > tree/$n; n=$((n + 1)); done
      cp -r tree copy
      cat copy/* | wc -l | grep -w 300
      rm -r tree copy
  - name: commits
    run: |
      set -e
      echo entry > entry
      n=0
      while [ $n -lt 20 ]; do dd if=entry of=journal bs=6 seek=$n conv=notrunc,fsync; n=$((n + 1)); done
      grep -c entry journal | grep -x 20
