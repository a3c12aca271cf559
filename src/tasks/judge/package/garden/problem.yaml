name: The Flower Garden
source: Baekjoon Online Judge, problem 18809
limits:
  memory: 512
