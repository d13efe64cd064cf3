import { workerData } from 'node:worker_threads';
import { type CrewKit, CrewMember } from './crew';

new CrewMember(workerData as CrewKit).follow();
