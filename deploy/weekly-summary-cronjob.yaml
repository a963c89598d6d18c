# Sends the summary on Mondays. Lark's app drops what the one retry would send twice; a webhook gets it again.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: roster-weekly-summary
spec:
  schedule: "10 10 * * 1"
  timeZone: Asia/Shanghai
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 600
      backoffLimit: 1
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          containers:
            - name: roster
              image: registry.example.com/roster:0.1.0
              args: ["weekly-summary", "--send"]
              envFrom:
                - secretRef:
                    name: roster-lark
                - secretRef:
                    name: roster-database
              resources:
                requests: { cpu: 100m, memory: 128Mi }
                limits: { cpu: "1", memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
