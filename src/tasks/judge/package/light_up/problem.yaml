name: Light Up
source: Baekjoon Online Judge, problem 13200
validation: custom
limits:
  memory: 512
